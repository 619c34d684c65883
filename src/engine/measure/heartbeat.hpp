// Tells a thread that hangs from one that works or sleeps.
#pragma once

#include <atomic>

#include "engine/time.hpp"

namespace shrapnel::inline engine {

// The thread calls `beat` at least every `max_interval`, even when it has nothing to do. Any thread may ask.
class Heartbeat {
public:
    static constexpr Duration max_interval = 500ms;

    Heartbeat(Time now, Duration hung_after) : last_{now}, hung_after_{hung_after} {}

    void beat(Time now) { last_ = now; }
    bool alive(Time now) const { return now - last_.load() < hung_after_; }

private:
    std::atomic<Time> last_;
    Duration hung_after_;
};

// Calls `wait(slice)`, which may block for that long, until it returns true or the slices add up to
// `timeout`. It counts slices and reads no clock, so a stop of the whole process, by SIGSTOP or a paused
// virtual machine, uses up one slice however long it lasts.
template <typename Wait>
bool wait_in_slices(Duration timeout, const Wait& wait) {
    constexpr Duration slice = 10ms;
    for (Duration waited{}; waited < timeout; waited += slice) {
        if (wait(slice)) return true;
    }
    return false;
}

}  // namespace shrapnel::inline engine
