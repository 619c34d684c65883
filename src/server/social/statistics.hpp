// Turns play into records for the database: what each person has gained, and the results of rounds.
#pragma once

#include "server/social/roster_replicator.hpp"

namespace shrapnel::server {

class Statistics {
public:
    Statistics(Context& context, const SessionTable& sessions, const Match& match)
        : context_{context}, sessions_{sessions}, match_{match} {}

    // Emits a PlayerRecord of what the player has gained since their last one.
    void record(Session& session) { context_.events.emplace_back(take_gains(session)); }
    void record_all();
    // Call once a frame. It records each player once a minute, so a crash costs no more than that.
    void record_some();
    // Call when a round has ended.
    void record_round();

    // Passes a player's question on as an event, after the records that its answer should include.
    void ask(Session& session, protocol::AskStats question);

private:
    PlayerRecord take_gains(Session& session) const;

    Context& context_;
    const SessionTable& sessions_;
    const Match& match_;
    RateLimit question_limit_{20, 200ms};
};

}  // namespace shrapnel::server
