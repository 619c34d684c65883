#include "platform/speakers.hpp"

#include <SDL_mixer.h>

#include <algorithm>
#include <atomic>
#include <vector>

#include "platform/sdl_handles.hpp"

namespace shrapnel::platform {

struct Speakers::State {
    Log& log;
    Subsystem audio{SDL_INIT_AUDIO};
    bool open = false;
    std::atomic<bool> unplugged{false};
    std::vector<Owned<Mix_Chunk, Mix_FreeChunk>> sounds{};

    // On whichever thread noticed.
    static int watch(void* self, SDL_Event* event) {
        State& state = *static_cast<State*>(self);
        const bool lost = event->type == SDL_AUDIODEVICEREMOVED && event->adevice.iscapture == 0;
        if (lost && !state.unplugged.exchange(true))
            state.log.warn("the sound device is gone; playing on in silence");
        return 0;
    }
};

Speakers::Speakers(Log& log) : state_{new State{log}} {
    constexpr int voices = 32;
    state_->open = state_->audio.started() && Mix_OpenAudio(44'100, AUDIO_S16SYS, 2, 512) == 0;
    if (!state_->open) {
        log.warn("no sound device ({}); playing in silence", SDL_GetError());
        return;
    }
    Mix_AllocateChannels(voices);
    Mix_GroupChannels(0, voices - 1, 0);
    SDL_AddEventWatch(State::watch, state_.get());
}

Speakers::~Speakers() {
    if (!state_->open) return;
    SDL_DelEventWatch(State::watch, state_.get());
    state_->sounds.clear();
    Mix_CloseAudio();
}

Result<SoundId> Speakers::load_sound(const std::string& path) {
    if (!state_->open) return SoundId{};
    if (!state_->sounds.emplace_back(Mix_LoadWAV(path.c_str())))
        return fail("cannot load the sound {}: {}", path, SDL_GetError());
    return static_cast<SoundId>(state_->sounds.size() - 1);
}

// With every voice busy, the oldest sound makes way.
void Speakers::play(const SoundCue& cue) {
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
    Mix_PlayChannel(voice, state_->sounds[static_cast<std::size_t>(cue.sound)].get(), 0);
}

}  // namespace shrapnel::platform
