#include "platform/media/mix_bus.hpp"

#include <algorithm>
#include <cmath>

#include "platform/media/limiter.hpp"

namespace shrapnel::platform {

void MixBus::add_voice(std::span<const std::int16_t> samples) {
    voices_.resize(std::max(voices_.size(), samples.size()));
    for (std::size_t index = 0; index < samples.size(); ++index) voices_[index] += samples[index];
}

void MixBus::mix(std::span<std::int16_t> music, float music_volume) {
    constexpr float gain_step = 1 / (0.05F * 2 * 44'100);
    voices_.resize(music.size());
    for (std::size_t index = 0; index < music.size(); ++index) {
        music_gain_ = std::clamp(music_volume, music_gain_ - gain_step, music_gain_ + gain_step);
        const float sum = static_cast<float>(music[index]) * music_gain_ + static_cast<float>(voices_[index]);
        music[index] = static_cast<std::int16_t>(
            std::lround(std::clamp<float>(sum / Limiter::headroom, -INT16_MAX, INT16_MAX)));
    }
    voices_.clear();
}

}  // namespace shrapnel::platform
