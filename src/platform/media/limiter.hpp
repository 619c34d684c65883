// Keeps a mix of many sounds from clipping, by turning it down for as long as it is too loud.
#pragma once

#include <cstdint>
#include <span>

namespace shrapnel::platform {

// The mix has 16 bits, and what overflows them is cut off. So it is made `headroom` times
// too quiet, and this class restores the level as far as the peaks allow.
class Limiter {
public:
    static constexpr int headroom = 8;

    // Takes interleaved stereo at 44.1 kHz. It adds no delay, since it looks ahead only within `samples`.
    void process(std::span<std::int16_t> samples);

private:
    void process_block(std::span<std::int16_t> samples);

    float gain_ = headroom;
};

}  // namespace shrapnel::platform
