// Lets a burst through, and after that one action per interval.
#pragma once

#include <algorithm>

#include "engine/time.hpp"

namespace shrapnel::inline engine {

class RateLimit {
public:
    constexpr RateLimit(int burst, Duration interval) : slack_{interval * (burst - 1)}, interval_{interval} {}

    constexpr bool would_allow(Time now) const { return paid_until_ <= now + slack_; }

    constexpr bool allow(Time now) {
        if (!would_allow(now)) return false;
        paid_until_ = std::max(paid_until_, now) + interval_;
        return true;
    }

private:
    Duration slack_;
    Duration interval_;
    Time paid_until_ = Time::min();
};

}  // namespace shrapnel::inline engine
