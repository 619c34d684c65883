// Where the time of each frame goes.
#pragma once

#include <array>
#include <utility>

#include "engine/measure/histogram.hpp"

namespace shrapnel::inline engine {

enum class FramePhase : std::uint8_t {
    receive,
    decode,
    input,
    simulate,
    ai,
    interest,
    encode,
    send,
    save,
    idle
};
inline constexpr std::array frame_phase_names{"receive",  "decode", "input", "simulate", "ai",
                                              "interest", "encode", "send",  "save"};

// A frame's work includes that done since the frame before.
struct FrameTimes {
    Time end;
    std::array<Duration, frame_phase_names.size()> phases{};

    Duration total() const;
    std::size_t slowest() const;
};

// All time counts toward the kind of work that was last named. Without a clock it measures nothing.
class FrameTimer {
public:
    using Clock = Time (*)();

    explicit FrameTimer(Clock clock = nullptr) : clock_{clock} {}

    void begin(FramePhase work) {
        if (!clock_) return;
        const Time now = clock_();
        if (work_ != FramePhase::idle) times_.phases[static_cast<std::size_t>(work_)] += now - times_.end;
        times_.end = now;
        work_ = work;
    }

    // As of the last `begin`.
    Time now() const { return times_.end; }
    // Call while idle.
    FrameTimes take_frame() { return std::exchange(times_, {}); }

private:
    Clock clock_;
    FramePhase work_ = FramePhase::idle;
    FrameTimes times_;
};

struct FrameHistograms {
    Histogram whole;
    std::array<Histogram, frame_phase_names.size()> phases;

    void add(const FrameTimes& times);
};

}  // namespace shrapnel::inline engine
