#include "platform/clock.hpp"

#include <thread>

namespace shrapnel::platform {

void sleep_until(Time time) {
    std::this_thread::sleep_until(time);
}

Duration thread_cpu_time() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1s + time.tv_nsec * 1ns;
}

std::tm local_parts(std::time_t seconds) {
    std::tm parts{};
    ::localtime_r(&seconds, &parts);
    return parts;
}

}  // namespace shrapnel::platform
