// The real clock.
#pragma once

#include <ctime>
#include <string>

#include "engine/time.hpp"

namespace shrapnel::platform {

inline Time now() {
    return std::chrono::steady_clock::now();
}

inline std::chrono::sys_seconds date() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

// The local date and time, formatted by strftime.
std::string local_time(const char* format);
// The same in ISO 8601, with the offset from UTC.
std::string local_time_with_offset();

// posix/ and windows/ each implement these three.
void sleep_until(Time time);
// How long the calling thread has run on a CPU. On Windows it moves in steps of about 16 ms.
Duration thread_cpu_time();
std::tm local_parts(std::time_t seconds);

}  // namespace shrapnel::platform
