#include "platform/media/audio_device.hpp"

#include <SDL_mixer.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "platform/media/limiter.hpp"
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

// SDL_mixer's one open device, and the sounds that were converted for it.
class Mixer {
public:
    // Returns null if no device can be opened.
    static std::unique_ptr<Mixer> open() {
        if (Mix_OpenAudioDevice(44'100, AUDIO_S16SYS, 2, 512, nullptr, 0) != 0) return nullptr;
        return std::make_unique<Mixer>();
    }

    Mixer() {
        constexpr int voices = 32;
        Mix_AllocateChannels(voices);
        Mix_GroupChannels(0, voices - 1, 0);
        Mix_Volume(-1, MIX_MAX_VOLUME / Limiter::headroom);
        Mix_SetPostMix(limit, &limiter_);
    }
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer() {
        Mix_SetPostMix(nullptr, nullptr);
        sounds_.clear();
        Mix_CloseAudio();
    }

    Result<> load(SoundId id, const std::string& path) {
        Mix_Chunk* chunk = Mix_LoadWAV(path.c_str());
        if (!chunk) return fail("cannot load the sound {}: {}", path, SDL_GetError());
        sounds_.try_emplace(id, chunk);
        return {};
    }

    // Returns null for a sound that could not be loaded.
    Mix_Chunk* chunk_for(const SoundCue& cue) {
        const auto sound = sounds_.find(cue.sound);
        return sound == sounds_.end() ? nullptr : sound->second.at(cue.pitch);
    }

private:
    static void limit(void* limiter, Uint8* stream, int bytes) {
        static_cast<Limiter*>(limiter)->process(
            {reinterpret_cast<Sint16*>(stream), static_cast<std::size_t>(bytes) / sizeof(Sint16)});
    }

    Limiter limiter_;
    std::map<SoundId, Sound> sounds_;
};

constexpr Duration first_audio_retry = 1s;
constexpr Duration longest_audio_retry = 16s;

}  // namespace

struct AudioDevice::State {
    explicit State(Log& warnings) : log{warnings} {}

    Log& log;
    Subsystem events{SDL_INIT_EVENTS};  // It keeps the event watch alive while `audio` is restarted.
    std::optional<Subsystem> audio;
    std::unique_ptr<Mixer> mixer;    // Null while there is no device.
    std::vector<std::string> paths;  // Indexed by SoundId.
    std::string music_path;          // Empty while no music is wanted.
    float music_volume = 0;
    std::atomic<bool> unplugged{false};
    std::atomic<bool> plugged_in{false};
    // Set while a device that was lost has not been replaced. A sound server that restarts sends no event.
    std::optional<Time> next_try;
    Duration retry_interval = first_audio_retry;

    // The subsystem is started afresh, because its connection to a sound server may be what was lost.
    bool open() {
        audio.reset();
        audio.emplace(SDL_INIT_AUDIO);
        if (audio->started()) mixer = Mixer::open();
        plugged_in = false;  // SDL reports the devices that it finds at the start as just plugged in.
        if (!mixer) return false;
        for (std::size_t index = 0; index < paths.size(); ++index) {
            if (const auto loaded = mixer->load(static_cast<SoundId>(index), paths[index]); !loaded)
                log.warn("{}", loaded.error());
        }
        return true;
    }

    // SDL calls this on whichever thread noticed the event.
    static int watch(void* self, SDL_Event* event) {
        State& state = *static_cast<State*>(self);
        if (event->type == SDL_AUDIODEVICEADDED && event->adevice.iscapture == 0) state.plugged_in = true;
        if (event->type == SDL_AUDIODEVICEREMOVED && event->adevice.iscapture == 0) state.unplugged = true;
        return 0;
    }
};

AudioDevice::AudioDevice(Log& log) : state_{std::make_unique<State>(log)} {}

void AudioDevice::start() {
    if (!state_->open()) state_->log.warn("no sound device ({}); playing in silence", SDL_GetError());
    SDL_AddEventWatch(State::watch, state_.get());
}

AudioDevice::~AudioDevice() {
    SDL_DelEventWatch(State::watch, state_.get());
}

void AudioDevice::update(Time now) {
    State& state = *state_;
    if (state.unplugged.exchange(false) && state.mixer) {
        state.log.warn("the sound device is gone; playing on in silence until there is one again");
        state.mixer.reset();
        state.retry_interval = first_audio_retry;
        state.next_try = now + first_audio_retry;
    }
    const bool due = state.plugged_in.exchange(false) || (state.next_try && now >= *state.next_try);
    if (state.mixer || !due) return;
    if (state.open()) {
        state.log.info("sound is back");
        state.next_try.reset();
    } else {
        state.retry_interval = std::min(2 * state.retry_interval, longest_audio_retry);
        state.next_try = now + state.retry_interval;
    }
}

Result<SoundId> AudioDevice::load_sound(const std::string& path) {
    const auto id = static_cast<SoundId>(state_->paths.size());
    if (state_->mixer) {
        if (const auto loaded = state_->mixer->load(id, path); !loaded) return fail(loaded);
    }
    state_->paths.push_back(path);
    return id;
}

// If every voice is busy, the oldest sound is cut off.
void AudioDevice::play(const SoundCue& cue) {
    Mix_Chunk* chunk = state_->mixer ? state_->mixer->chunk_for(cue) : nullptr;
    if (!chunk) return;
    const int idle = Mix_GroupAvailable(0);
    const int voice = idle >= 0 ? idle : Mix_GroupOldest(0);
    if (voice < 0) return;
    const auto side = [&](float toward) {
        return static_cast<Uint8>(255 * std::clamp(cue.volume, 0.0F, 1.0F) *
                                  std::clamp(1 + toward, 0.0F, 1.0F));
    };
    Mix_HaltChannel(voice);
    Mix_SetPanning(voice, side(-cue.pan), side(cue.pan));
    Mix_PlayChannel(voice, chunk, 0);
}

void AudioDevice::play_music(const std::string& path) {
    state_->music_path = path;
}

void AudioDevice::stop_music() {
    state_->music_path.clear();
}

void AudioDevice::set_music_volume(float volume) {
    state_->music_volume = volume;
}

}  // namespace shrapnel::platform
