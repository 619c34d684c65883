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

// How long the calling thread, and all threads of the process, have run on a CPU.
struct CpuTimes {
    static constexpr Duration max_step = 16ms;  // On Windows they move in steps of about this.

    Duration thread{};
    Duration process{};
};

// posix/ and windows/ each implement these three.
void sleep_until(Time time);
CpuTimes cpu_times();
std::tm local_parts(std::time_t seconds);

}  // namespace shrapnel::platform
