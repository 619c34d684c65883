// One vote at a time, among the people who were there when it was called.
#pragma once

#include <map>

#include "engine/result.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::server {

class Ballot {
public:
    static constexpr std::chrono::seconds length = 30s;
    static constexpr std::chrono::seconds rest =
        60s;  // Before the caller of one that failed or kicked may call again.

    struct Motion {
        protocol::Vote::Kind kind{};
        std::string subject;  // A map or a mode.
        net::Key person{};    // To kick.
        std::string text;
    };

    struct Outcome {
        Motion motion;
        bool passed = false;
    };

    // The caller is for it.
    Result<> call(Time now, const net::Key& caller, Motion motion, const std::vector<net::Key>& voters);
    // Only the first counts.
    void cast(const net::Key& voter, bool yes);
    // Once it is decided: more than half are for it, that can no longer be, or time is up.
    std::optional<Outcome> close(Time now);

    protocol::VoteInfo info(Time now) const;

private:
    std::int32_t needed() const { return static_cast<std::int32_t>(voters_.size()) / 2 + 1; }

    std::optional<Motion> motion_;
    net::Key caller_{};
    Time ends_;
    std::map<net::Key, bool> voters_;  // With whether each has voted.
    std::int32_t yes_ = 0;
    std::int32_t no_ = 0;
    std::map<net::Key, Time> resting_;
};

}  // namespace shrapnel::server
