// The real clock.
#pragma once

#include <thread>

#include "engine/time.hpp"

namespace shrapnel::platform {

inline Time now() {
    return std::chrono::steady_clock::now();
}
inline void sleep_until(Time time) {
    std::this_thread::sleep_until(time);
}

}  // namespace shrapnel::platform
