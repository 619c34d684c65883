#include "platform/media/audio_device.hpp"

#include <SDL_mixer.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "platform/media/limiter.hpp"
#include "platform/media/mix_bus.hpp"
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

// SDL_mixer's one open device, the sounds that were converted for it, and the music that it plays.
class Mixer {
public:
    // Returns null if no device can be opened.
    static std::unique_ptr<Mixer> open() {
        // A browser mixes on the thread that draws, so a block must outlast a frame or the music has gaps.
        const int block_frames = SDL_GetCurrentAudioDriver() == std::string_view{"emscripten"} ? 1024 : 512;
        if (Mix_OpenAudioDevice(44'100, AUDIO_S16SYS, 2, block_frames, nullptr, 0) != 0) return nullptr;
        return std::make_unique<Mixer>();
    }

    Mixer() {
        constexpr int voices = 32;
        Mix_AllocateChannels(voices);
        Mix_GroupChannels(0, voices - 1, 0);
        Mix_Volume(-1, 0);  // The voices are heard through `bus_` alone.
        Mix_VolumeMusic(MIX_MAX_VOLUME);
        Mix_SetPostMix(finish_block, this);
    }
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer() {
        stop_music();
        Mix_HaltChannel(-1);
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

    // If every voice is busy, the oldest sound is cut off.
    void play(const SoundCue& cue) {
        const auto sound = sounds_.find(cue.sound);
        Mix_Chunk* chunk = sound == sounds_.end() ? nullptr : sound->second.at(cue.pitch);
        if (!chunk) return;
        const int idle = Mix_GroupAvailable(0);
        const int voice = idle >= 0 ? idle : Mix_GroupOldest(0);
        if (voice < 0) return;
        const auto side = [&](float toward) {
            return static_cast<Uint8>(255 * std::clamp(cue.volume, 0.0F, 1.0F) *
                                      std::clamp(1 + toward, 0.0F, 1.0F));
        };
        Mix_HaltChannel(voice);
        Mix_UnregisterAllEffects(voice);
        Mix_SetPanning(voice, side(-cue.pan), side(cue.pan));
        Mix_RegisterEffect(voice, take_voice, nullptr, this);
        Mix_PlayChannel(voice, chunk, 0);
    }

    // The file is decoded as it plays.
    Result<> play_music(const std::string& path) {
        constexpr int forever = -1;
        stop_music();
        music_.reset(Mix_LoadMUS(path.c_str()));
        if (!music_ || Mix_PlayMusic(music_.get(), forever) != 0)
            return fail("cannot play the music {}: {}", path, SDL_GetError());
        return {};
    }
    void stop_music() { music_.reset(); }
    void set_music_volume(float volume) { music_volume_ = volume; }

private:
    static std::span<Sint16> samples_in(void* stream, int bytes) {
        return {static_cast<Sint16*>(stream), static_cast<std::size_t>(bytes) / sizeof(Sint16)};
    }

    // SDL_mixer calls these two on the audio thread: the first for each voice, and then the second.
    static void take_voice(int /*voice*/, void* stream, int bytes, void* self) {
        static_cast<Mixer*>(self)->bus_.add_voice(samples_in(stream, bytes));
    }
    static void finish_block(void* self, Uint8* stream, int bytes) {
        Mixer& mixer = *static_cast<Mixer*>(self);
        mixer.bus_.mix(samples_in(stream, bytes), mixer.music_volume_);
        mixer.limiter_.process(samples_in(stream, bytes));
    }

    MixBus bus_;
    Limiter limiter_;
    std::atomic<float> music_volume_{0};
    Owned<Mix_Music, Mix_FreeMusic> music_;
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
    std::size_t sounds_to_load = 0;  // This many of the first paths are not in `mixer` yet.
    std::string music_path;          // Empty while no music is wanted.
    float music_volume = 0;
    std::set<std::string> unplayable_music;  // The paths that have been warned of.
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
        sounds_to_load = paths.size();
        apply_music();
        return true;
    }

    // A device may open during a match, as a page's does. Decoding every sound at once would then stop the
    // game for a quarter of a second, so one is decoded in each frame.
    void load_next_sound() {
        if (!mixer || sounds_to_load == 0) return;
        const std::size_t index = --sounds_to_load;
        if (const auto loaded = mixer->load(static_cast<SoundId>(index), paths[index]); !loaded)
            log.warn("{}", loaded.error());
    }

    void apply_music() {
        if (!mixer) return;
        mixer->set_music_volume(music_volume);
        if (music_path.empty()) {
            mixer->stop_music();
        } else if (const auto playing = mixer->play_music(music_path); !playing) {
            if (unplayable_music.insert(music_path).second) log.warn("{}", playing.error());
        }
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
    state.load_next_sound();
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

void AudioDevice::play(const SoundCue& cue) {
    if (state_->mixer) state_->mixer->play(cue);
}

void AudioDevice::play_music(const std::string& path) {
    state_->music_path = path;
    state_->apply_music();
}

void AudioDevice::stop_music() {
    state_->music_path.clear();
    state_->apply_music();
}

void AudioDevice::set_music_volume(float volume) {
    state_->music_volume = std::clamp(volume, 0.0F, 1.0F);
    if (state_->mixer) state_->mixer->set_music_volume(state_->music_volume);
}

}  // namespace shrapnel::platform
