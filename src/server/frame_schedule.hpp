// When frames and ticks are due.
#pragma once

#include <algorithm>

#include "engine/time.hpp"

namespace shrapnel::server {

// A tick, and the time at which it is due.
struct FrameClock {
    Tick tick;
    Time time;

    Time time_of(Tick other) const { return time + duration_of(other - tick); }
};

class FrameSchedule {
public:
    // A transport that holds few datagrams, or cannot tell when one arrived, is drained this often.
    static constexpr Duration drain_interval = 5ms;

    explicit FrameSchedule(Time now) : last_frame_{now} {}

    Time last_frame() const { return last_frame_; }
    Time next_frame() const { return last_frame_ + frame_duration; }
    // `tick` is the last one that was stepped.
    FrameClock clock_at(Tick tick) const {
        return {tick, last_frame_ + duration_of(tick.count % ticks_per_frame)};
    }
    // The next multiple of `drain_interval` after the last frame.
    Time next_drain(Time now) const {
        return last_frame_ + ((now - last_frame_) / drain_interval + 1) * drain_interval;
    }

    // Returns true if a frame is due, and counts it as begun. Frames keep to a fixed beat, so a late one is
    // followed by an early one. After a long stall the lost time is given up, to avoid a burst of frames.
    bool begin_frame(Time now) {
        constexpr Duration max_catch_up = 3 * frame_duration;
        if (now < next_frame()) return false;
        last_frame_ = now - next_frame() > max_catch_up ? now : next_frame();
        return true;
    }
    // Makes the next frame due at `now`.
    void restart(Time now) { last_frame_ = now - frame_duration; }

private:
    Time last_frame_;  // When it was due, which may be before it ran.
};

}  // namespace shrapnel::server
