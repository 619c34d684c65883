// The real clock.
#pragma once

#include <array>
#include <ctime>
#include <string>
#include <thread>

#include "engine/time.hpp"

namespace shrapnel::platform {

inline Time now() {
    return std::chrono::steady_clock::now();
}
inline void sleep_until(Time time) {
    std::this_thread::sleep_until(time);
}

inline std::chrono::sys_seconds date() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

// The local date and time, formatted by strftime.
inline std::string local_time(const char* format) {
    const std::time_t seconds = std::time(nullptr);
    std::tm parts{};
    ::localtime_r(&seconds, &parts);
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace shrapnel::platform
