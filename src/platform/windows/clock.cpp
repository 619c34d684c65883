#include "platform/clock.hpp"

#include <algorithm>
#include <bit>

#include "platform/windows/win32.hpp"

namespace shrapnel::platform {

OwnedHandle timer_for(Time time) {
    constexpr DWORD high_resolution = 2;  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which mingw-w64 10 lacks.
    OwnedHandle timer{::CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS)};
    // A negative time is relative, and counts steps of 100 ns.
    LARGE_INTEGER due{};
    due.QuadPart = -(std::max<Duration>(time - now(), {}) / 100ns + 1);
    ::SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE);
    return timer;
}

void sleep_until(Time time) {
    if (time > now()) ::WaitForSingleObject(timer_for(time).get(), INFINITE);
}

CpuTimes cpu_times() {
    const auto read = [](const auto& get_times, HANDLE subject) -> Duration {
        FILETIME created{};
        FILETIME ended{};
        FILETIME in_kernel{};
        FILETIME in_program{};
        get_times(subject, &created, &ended, &in_kernel, &in_program);
        return (std::bit_cast<std::int64_t>(in_kernel) + std::bit_cast<std::int64_t>(in_program)) * 100ns;
    };
    return {.thread = read(::GetThreadTimes, ::GetCurrentThread()),
            .process = read(::GetProcessTimes, ::GetCurrentProcess())};
}

std::tm local_parts(std::time_t seconds) {
    std::tm parts{};
    ::localtime_s(&parts, &seconds);
    return parts;
}

}  // namespace shrapnel::platform
