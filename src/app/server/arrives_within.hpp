// Waiting for another thread's answer.
#pragma once

#include <future>

#include "engine/measure/heartbeat.hpp"

namespace shrapnel::app {

// A stop of the whole process does not use up the timeout.
template <typename T>
bool arrives_within(Duration timeout, const std::future<T>& answer) {
    return wait_in_slices(
        timeout, [&](Duration slice) { return answer.wait_for(slice) == std::future_status::ready; });
}

}  // namespace shrapnel::app
