// Notices when this program itself has not run for a while: it was stopped, swapped out or held in a
// debugger. A peer may have been sending all that time, so a timeout must not count it.
#pragma once

#include <algorithm>

#include "engine/time.hpp"

namespace shrapnel::inline engine {

class StallDetector {
public:
    // Call at the start of every update, and at least once a second. Returns the length of the stall that has
    // just ended, or zero.
    Duration update(Time now) {
        constexpr Duration longest_usual_gap = 1s;
        const Duration gap = now - std::min(last_update_, now);
        last_update_ = now;
        if (gap <= longest_usual_gap) return {};
        resumed_ = now;
        return gap;
    }

    // How long the program has been running without a stall since `event`. Compare this with a timeout.
    Duration waited_since(Time event, Time now) const { return now - std::max(event, resumed_); }

private:
    Time last_update_ = Time::max();
    Time resumed_ = Time::min();
};

}  // namespace shrapnel::inline engine
