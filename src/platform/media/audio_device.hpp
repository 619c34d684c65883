// Sound through SDL_mixer.
#pragma once

#include <memory>

#include "engine/io/devices.hpp"
#include "engine/io/log.hpp"
#include "engine/time.hpp"

namespace shrapnel::platform {

// If there is no device, or once it is unplugged, this class warns once and plays nothing until
// there is a device again.
class AudioDevice {
public:
    explicit AudioDevice(Log& log);
    ~AudioDevice();

    // Opens the device. Until then, `load_sound` only notes the path, and the file need not exist.
    void start();
    // Call this in every frame. It opens a device that has appeared, or another in place of one that is gone.
    // The sounds that were noted before a device opened are then loaded, one in each call.
    void update(Time now);
    Result<SoundId> load_sound(const std::string& path);
    void play(const SoundCue& cue);

    // Loops a file in place of the music so far. A file that cannot be played gives one warning and silence.
    // If there is no device, the music starts when there is one.
    void play_music(const std::string& path);
    void stop_music();
    void set_music_volume(float volume);

private:
    struct State;
    std::unique_ptr<State> state_;
};

static_assert(Audio<AudioDevice>);

}  // namespace shrapnel::platform
