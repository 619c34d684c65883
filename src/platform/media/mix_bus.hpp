// Adds the sounds to the music, which it turns up or down smoothly.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace shrapnel::platform {

// SDL_mixer's own music volume has 128 steps, and the limiter's headroom would leave 16 of them: too few for
// a fade. So SDL_mixer decodes the music at full level, and hands each voice to this class instead of adding
// it. All samples are interleaved stereo at 44.1 kHz.
class MixBus {
public:
    // Adds one voice, from the start of the next block.
    void add_voice(std::span<const std::int16_t> samples);
    // Replaces a block of music with the whole mix, at the level that Limiter expects. The music's gain moves
    // toward `music_volume`, at a rate that would cross the whole range in 50 ms.
    void mix(std::span<std::int16_t> music, float music_volume);

private:
    std::vector<std::int32_t> voices_;
    float music_gain_ = 0;
};

}  // namespace shrapnel::platform
