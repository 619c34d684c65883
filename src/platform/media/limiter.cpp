#include "platform/media/limiter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace shrapnel::platform {
namespace {

constexpr std::size_t limiter_block_frames = 512;
constexpr float limiter_ceiling = 31'000;
// The factors by which the gain may change from one frame to the next. It halves in 1.6 ms, and doubles in
// 160 ms.
constexpr float limiter_attack = 1.01F;
constexpr float limiter_release = 1.0001F;

}  // namespace

void Limiter::process(std::span<std::int16_t> samples) {
    while (samples.size() >= 2) {
        const std::size_t count = std::min(samples.size(), 2 * limiter_block_frames);
        process_block(samples.first(count));
        samples = samples.subspan(count);
    }
}

// The first pass goes backward, so that the gain starts to fall before a peak and the wave keeps its shape.
void Limiter::process_block(std::span<std::int16_t> samples) {
    const std::size_t frames = samples.size() / 2;
    std::array<float, limiter_block_frames> allowed{};
    float next = headroom;
    for (std::size_t frame = frames; frame-- > 0;) {
        const int peak = std::max({std::abs(samples[2 * frame]), std::abs(samples[2 * frame + 1]), 1});
        next = std::min({next * limiter_attack, limiter_ceiling / static_cast<float>(peak), float{headroom}});
        allowed[frame] = next;
    }
    for (std::size_t frame = 0; frame < frames; ++frame) {
        gain_ = std::min(gain_ * limiter_release, allowed[frame]);
        for (std::int16_t& sample : samples.subspan(2 * frame, 2))
            sample = static_cast<std::int16_t>(std::lround(static_cast<float>(sample) * gain_));
    }
}

}  // namespace shrapnel::platform
