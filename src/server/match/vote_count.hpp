// Counts one vote at a time, among the people who were on the server when it was called. Each key votes once.
#pragma once

#include <map>
#include <set>

#include "engine/result.hpp"
#include "protocol/messages.hpp"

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
