#include "platform/clock.hpp"

#include <thread>

namespace shrapnel::platform {

void sleep_until(Time time) {
    std::this_thread::sleep_until(time);
}

CpuTimes cpu_times() {
    const auto read = [](clockid_t clock) -> Duration {
        timespec time{};
        ::clock_gettime(clock, &time);
        return time.tv_sec * 1s + time.tv_nsec * 1ns;
    };
    return {.thread = read(CLOCK_THREAD_CPUTIME_ID), .process = read(CLOCK_PROCESS_CPUTIME_ID)};
}

std::tm local_parts(std::time_t seconds) {
    std::tm parts{};
    ::localtime_r(&seconds, &parts);
    return parts;
}

}  // namespace shrapnel::platform
