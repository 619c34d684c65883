// The process itself: signals, limits and its service manager. posix/ and windows/ each implement this.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/time.hpp"

namespace shrapnel::platform {

// Ends a wait, from any thread or a signal handler.
class WakeEvent {
public:
    static constexpr std::size_t max_others = 7;

    WakeEvent();
    WakeEvent(const WakeEvent&) = delete;
    WakeEvent& operator=(const WakeEvent&) = delete;
    ~WakeEvent();

    std::intptr_t handle() const { return handle_; }
    void notify() const;
    void clear() const;
    // Returns at `time`, on `notify`, or when one of the other handles is ready.
    void wait_until(Time time, std::span<const std::intptr_t> others = {}) const;

private:
    std::intptr_t handle_;
};

// Call this first in `main`. From then on SIGTERM, SIGINT and SIGHUP only set `stop_requested`, a closed pipe
// or a file over its size limit kills nothing, and a standard stream that was closed cannot be mistaken for a
// socket that takes its number. On Windows, Ctrl-C and closing the console are the signals.
void prepare_process();
// Call this last in `main`, once everything is saved and closed.
[[noreturn]] void end_process(int status);
// The event that the main thread waits on. Signals notify it.
const WakeEvent& main_wake_event();
bool stop_requested();
// Keeps SIGHUP from stopping the process, unless it has a terminal, where SIGHUP means that it hung up.
// Returns false if the process was started to ignore SIGHUP, as by nohup.
bool catch_hangups();
// Returns true once after each SIGHUP that was caught.
bool take_hangup();

// The path of this program, if another file has taken its place since it started. Windows does not allow
// that.
std::optional<std::string> upgraded_program();
// Runs `program` in place of this process, with the same id and standard streams, and one more environment
// variable. It returns only the reason why not.
std::string replace_process(const std::string& program, const std::vector<std::string>& arguments,
                            const std::pair<std::string, std::string>& environment_variable);

void raise_open_file_limit();
// How many cores this process may run on.
int usable_cores();
// Sends systemd a notice such as READY=1, if it asked for them.
void notify_service_manager(const std::string& notice);

}  // namespace shrapnel::platform
