#include "platform/media/audio_device.hpp"

#include <SDL_mixer.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <vector>

#include "platform/media/sdl_handles.hpp"

namespace shrapnel::platform {

namespace {

// SDL_mixer cannot change a sound's pitch as it plays, so each pitch is made the first time it is asked for.
class Sound {
public:
    explicit Sound(Mix_Chunk* chunk) { pitches_[SoundCue::max_pitch].chunk.reset(chunk); }

    Mix_Chunk* at(int pitch) {
        pitch = std::clamp(pitch, -SoundCue::max_pitch, SoundCue::max_pitch);
        Pitched& wanted = pitches_[pitch + SoundCue::max_pitch];
        if (!wanted.chunk) resample(1 + 0.04 * pitch, wanted);
        return wanted.chunk.get();
    }

private:
    struct Pitched {
        std::vector<Sint16> samples;
        Owned<Mix_Chunk, Mix_FreeChunk> chunk;
    };

    // The device is opened for 16-bit stereo, and sounds are converted to that on loading.
    void resample(double speed, Pitched& into) const {
        const Mix_Chunk& plain = *pitches_[SoundCue::max_pitch].chunk;
        const std::span samples{reinterpret_cast<const Sint16*>(plain.abuf), plain.alen / sizeof(Sint16)};
        for (std::size_t frame = 0;; ++frame) {
            const double place = static_cast<double>(frame) * speed;
            const std::size_t left = 2 * static_cast<std::size_t>(place);
            if (left + 3 >= samples.size()) break;
            for (const std::size_t at : {left, left + 1}) {
                into.samples.push_back(
                    static_cast<Sint16>(std::lerp(samples[at], samples[at + 2], place - std::floor(place))));
            }
        }
        into.chunk.reset(Mix_QuickLoad_RAW(reinterpret_cast<Uint8*>(into.samples.data()),
                                           static_cast<Uint32>(into.samples.size() * sizeof(Sint16))));
    }

    std::array<Pitched, 2 * SoundCue::max_pitch + 1> pitches_;
};

}  // namespace

struct AudioDevice::State {
    explicit State(Log& warnings) : log{warnings}, audio{SDL_INIT_AUDIO} {}

    Log& log;
    Subsystem audio;
    bool open = false;
    std::atomic<bool> unplugged{false};
    std::vector<Sound> sounds{};

    // SDL calls this on whichever thread noticed the event.
    static int watch(void* self, SDL_Event* event) {
        State& state = *static_cast<State*>(self);
        const bool lost = event->type == SDL_AUDIODEVICEREMOVED && event->adevice.iscapture == 0;
        if (lost && !state.unplugged.exchange(true))
            state.log.warn("the sound device is gone; playing on in silence");
        return 0;
    }
};

AudioDevice::AudioDevice(Log& log) : state_{std::make_unique<State>(log)} {
    constexpr int voices = 32;
    state_->open =
        state_->audio.started() && Mix_OpenAudioDevice(44'100, AUDIO_S16SYS, 2, 512, nullptr, 0) == 0;
    if (!state_->open) {
        log.warn("no sound device ({}); playing in silence", SDL_GetError());
        return;
    }
    Mix_AllocateChannels(voices);
    Mix_GroupChannels(0, voices - 1, 0);
    SDL_AddEventWatch(State::watch, state_.get());
}

AudioDevice::~AudioDevice() {
    if (!state_->open) return;
    SDL_DelEventWatch(State::watch, state_.get());
    state_->sounds.clear();
    Mix_CloseAudio();
}

Result<SoundId> AudioDevice::load_sound(const std::string& path) {
    if (!state_->open) return SoundId{};
    Mix_Chunk* chunk = Mix_LoadWAV(path.c_str());
    if (!chunk) return fail("cannot load the sound {}: {}", path, SDL_GetError());
    state_->sounds.emplace_back(chunk);
    return static_cast<SoundId>(state_->sounds.size() - 1);
}

// If every voice is busy, the oldest sound is cut off.
void AudioDevice::play(const SoundCue& cue) {
    if (!state_->open || state_->unplugged) return;
    const int idle = Mix_GroupAvailable(0);
    const int voice = idle >= 0 ? idle : Mix_GroupOldest(0);
    if (voice < 0) return;
    const auto side = [&](float toward) {
        return static_cast<Uint8>(255 * std::clamp(cue.volume, 0.0F, 1.0F) *
                                  std::clamp(1 + toward, 0.0F, 1.0F));
    };
    Mix_HaltChannel(voice);
    Mix_SetPanning(voice, side(-cue.pan), side(cue.pan));
    Mix_PlayChannel(voice, state_->sounds[static_cast<std::size_t>(cue.sound)].at(cue.pitch), 0);
}

}  // namespace shrapnel::platform
