// Turns play into records for the database: what each person has gained, and the results of rounds.
#pragma once

#include <map>

#include "server/social/roster_replicator.hpp"

namespace shrapnel::server {

class Statistics {
public:
    Statistics(Context& context, const SessionTable& sessions, const Match& match)
        : context_{context}, sessions_{sessions}, match_{match} {}

    // Call when a player joins, so that commands find them on every server that shares the database.
    void record_visit(Session& session);
    // Call when a player leaves. It records their gains, and keeps their row for the round's result.
    void record(Session& session);
    void record_all();
    // Takes the name and the key off the row that a player who has left will get in this round's result.
    void forget(const net::Key& key);
    // Call once a frame. It records each player once a minute, so a crash costs no more than that.
    void record_some();
    // Call when a round has ended. It returns the result, which is recorded if a person took part.
    MatchRecord record_round();

    // Passes a player's question on as an event, after the records that its answer should include.
    void ask(Session& session, protocol::AskStats question);

private:
    struct Leaver {
        MatchRecord::Player row;
        Time left_at;
    };

    // What the player has gained since their last PlayerRecord.
    PlayerRecord take_gains(Session& session) const;
    void record_gains(Session& session) { context_.events.emplace_back(take_gains(session)); }
    // Nothing for a spectator with no score.
    std::optional<MatchRecord::Player> result_of(const protocol::PlayerInfo& player,
                                                 const std::optional<net::Key>& key) const;
    void forget_earlier_rounds();
    void forget_resumed_visit(const Session& session);

    Context& context_;
    const SessionTable& sessions_;
    const Match& match_;
    RateLimit question_limit_{20, 200ms};
    std::multimap<net::Key, Leaver> leavers_;
    // The round that they left. Its id alone would repeat after 256 rounds.
    std::pair<protocol::MatchId, Tick> leavers_round_;
};

}  // namespace shrapnel::server
