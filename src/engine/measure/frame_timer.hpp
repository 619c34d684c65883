// Measures how long each phase of a server frame takes.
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

// A frame's times include all work done since the previous frame.
struct FrameTimes {
    Time end;
    std::array<Duration, frame_phase_names.size()> phases{};

    Duration total() const;
    std::size_t slowest() const;
};

// Time is charged to the phase that was last passed to `begin`. Without a clock nothing is measured.
class FrameTimer {
public:
    using Clock = Time (*)();

    explicit FrameTimer(Clock clock = nullptr) : clock_{clock} {}

    void begin(FramePhase phase) {
        if (!clock_) return;
        const Time now = clock_();
        if (phase_ != FramePhase::idle) times_.phases[static_cast<std::size_t>(phase_)] += now - times_.end;
        times_.end = now;
        phase_ = phase;
    }

    FramePhase phase() const { return phase_; }
    // Returns the times and resets them. Call it in the idle phase.
    FrameTimes take_frame() { return std::exchange(times_, {}); }

private:
    Clock clock_;
    FramePhase phase_ = FramePhase::idle;
    FrameTimes times_;
};

struct FrameHistograms {
    Histogram whole;
    std::array<Histogram, frame_phase_names.size()> phases;

    void add(const FrameTimes& times);
};

}  // namespace shrapnel::inline engine
