// Counts one vote at a time, among the people who were on the server when it was called. Each key votes once.
#pragma once

#include <map>
#include <set>

#include "engine/result.hpp"
#include "protocol/messages.hpp"
#include "server/match/state_fields.hpp"

namespace shrapnel::server {

struct Proposal {
    protocol::Vote::Kind kind{};
    std::string text;       // It completes "a vote to".
    std::string subject{};  // A map, a mode, or the name of the one to kick.
    net::Key player{};      // The one to kick.
};

class VoteCount {
public:
    static constexpr std::chrono::seconds length = 30s;
    // After calling a vote that failed, or one that kicked somebody, a player must wait this long.
    static constexpr std::chrono::seconds cooldown = 60s;

    struct Outcome {
        Proposal proposal;
        bool passed = false;
    };

    // The caller votes yes.
    Result<> call(Time now, const net::Key& caller, Proposal proposal, const std::multiset<net::Key>& voters);
    void cast(const net::Key& voter, bool yes);
    // Ends the vote if it is decided: more than half have said yes, too many have said no, or time is up.
    std::optional<Outcome> take_outcome(Time now);

    void extend(Duration by) { ends_ += by; }
    // Ends the vote undecided. `penalize` makes its caller wait as if it had failed.
    void cancel(Time now, bool penalize);

    // Empty unless a vote is under way.
    const std::optional<Proposal>& proposal() const { return proposal_; }
    const net::Key& caller() const { return caller_; }
    protocol::VoteInfo info(Time now) const;

    // Call for a count that was read from another host's checkpoint.
    void adopt(Time now, Duration clock_ahead);

    void serialize(auto& stream) {
        stream.maybe(proposal_, [&](Proposal& proposal) {
            stream.choice(proposal.kind, protocol::Vote::Kind::kick);
            stream.text(proposal.text, protocol::max_chat_bytes);
            stream.text(proposal.subject, protocol::max_chat_bytes);
            stream.bytes(proposal.player);
        });
        stream.bytes(caller_);
        time_field(stream, ends_);
        std::vector<net::Key> yet_to_vote{yet_to_vote_.begin(), yet_to_vote_.end()};
        stream.list(yet_to_vote, game::max_players, [&](net::Key& key) { stream.bytes(key); });
        stream.store(yet_to_vote_, std::set<net::Key>{yet_to_vote.begin(), yet_to_vote.end()});
        for (std::int32_t* count : {&voters_, &yes_, &no_}) stream.ranged(*count, 0, game::max_players);
        times_by_key_field(stream, cooldown_ends_);
    }

private:
    std::int32_t needed() const { return voters_ / 2 + 1; }

    std::optional<Proposal> proposal_;
    net::Key caller_{};
    Time ends_;
    std::set<net::Key> yet_to_vote_;
    std::int32_t voters_ = 0;
    std::int32_t yes_ = 0;
    std::int32_t no_ = 0;
    std::map<net::Key, Time> cooldown_ends_;
};

}  // namespace shrapnel::server
