// A token bucket: it allows a burst, and after that one action per interval.
#pragma once

#include <algorithm>

#include "engine/time.hpp"

namespace shrapnel::inline engine {

class RateLimit {
public:
    constexpr RateLimit(int burst, Duration interval) : slack_{interval * (burst - 1)}, interval_{interval} {}

    constexpr bool would_allow(Time now) const { return full_at_ <= now + slack_; }

    constexpr bool allow(Time now) {
        if (!would_allow(now)) return false;
        full_at_ = std::max(full_at_, now) + interval_;
        return true;
    }

private:
    Duration slack_;
    Duration interval_;
    // The time at which the bucket is full again. Each action moves it one interval later.
    Time full_at_ = Time::min();
};

}  // namespace shrapnel::inline engine
