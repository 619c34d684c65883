#include "platform/native/process.hpp"

#include "platform/windows/win32.hpp"

// It needs windows.h before it.
#include <timeapi.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdio>
#include <cstdlib>

#include "platform/windows/native/console.hpp"

namespace shrapnel::platform {
namespace {

// A console's handler can reach nothing but a global.
std::atomic<bool> stop_signalled{false};

// After a close, Windows ends the process as soon as this returns. So it waits for `main` to end it first.
BOOL WINAPI on_console_event(DWORD event) {
    stop_signalled = true;
    main_wake_event().notify();
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) ::Sleep(INFINITE);
    return TRUE;
}

// Asio's timers, which send the usercmds, go by the system's tick of 15.6 ms unless this shortens it. Windows
// 11 would ignore that while the window is minimised, and would also move the server to a slow core.
void ask_for_precise_timers() {
    ::timeBeginPeriod(1);
    for (const ULONG throttle :
         {PROCESS_POWER_THROTTLING_EXECUTION_SPEED, PROCESS_POWER_THROTTLING_VALID_FLAGS}) {
        // Windows 10 knows only the first of the two settings, and refuses a call that has both.
        PROCESS_POWER_THROTTLING_STATE never{
            .Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION, .ControlMask = throttle, .StateMask = 0};
        ::SetProcessInformation(::GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
    }
}

}  // namespace

WakeEvent::WakeEvent() : handle_{to_number(::CreateEventW(nullptr, TRUE, FALSE, nullptr))} {}
WakeEvent::~WakeEvent() {
    ::CloseHandle(to_handle(handle_));
}
void WakeEvent::notify() const {
    ::SetEvent(to_handle(handle_));
}

void WakeEvent::clear() const {
    ::ResetEvent(to_handle(handle_));
}

void WakeEvent::wait_until(Time time, std::span<const std::intptr_t> others) const {
    const OwnedHandle timer = timer_for(time);
    std::array<HANDLE, 2 + max_others> watched{to_handle(handle_), timer.get()};
    const std::size_t count = std::min(others.size(), max_others);
    std::ranges::transform(others.first(count), watched.begin() + 2, to_handle);
    if (::WaitForMultipleObjects(static_cast<DWORD>(2 + count), watched.data(), FALSE, INFINITE) ==
        WAIT_OBJECT_0)
        clear();
}

const WakeEvent& main_wake_event() {
    static const WakeEvent event;
    return event;
}

void catch_console_events() {
    ::SetConsoleCtrlHandler(on_console_event, TRUE);
}

void prepare_process() {
    attach_to_parent_console();
    catch_console_events();
    ask_for_precise_timers();
}

// An ordinary exit would kill the threads that are left behind, wherever they are, and then run every DLL's
// clean-up, which can hang or crash on what those threads held.
void end_process(int status) {
    std::fflush(nullptr);
    ::TerminateProcess(::GetCurrentProcess(), status);
    std::abort();
}

bool stop_requested() {
    return stop_signalled;
}

// Windows has no SIGHUP, no limit on sockets and no systemd.

bool catch_hangups() {
    return true;
}

bool take_hangup() {
    return false;
}

std::optional<std::string> upgraded_program() {
    return std::nullopt;
}

std::string replace_process(const std::string& /*program*/, const std::vector<std::string>& /*arguments*/,
                            const std::pair<std::string, std::string>& /*environment_variable*/) {
    return "Windows cannot replace a process";
}

void raise_open_file_limit() {}

int usable_cores() {
    DWORD_PTR of_process = 0;
    DWORD_PTR of_system = 0;
    ::GetProcessAffinityMask(::GetCurrentProcess(), &of_process, &of_system);
    return std::popcount(of_process);
}

void notify_service_manager(const std::string& /*notice*/) {}

}  // namespace shrapnel::platform
