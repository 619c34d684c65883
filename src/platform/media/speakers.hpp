// Sound through SDL_mixer.
#pragma once

#include <memory>

#include "engine/outside/devices.hpp"
#include "engine/outside/log.hpp"

namespace shrapnel::platform {

// With no device, or once it is unplugged, it warns once and plays nothing.
class Speakers {
public:
    explicit Speakers(Log& log);
    ~Speakers();

    Result<SoundId> load_sound(const std::string& path);
    void play(const SoundCue& cue);

private:
    struct State;
    std::unique_ptr<State> state_;
};

static_assert(Audio<Speakers>);

}  // namespace shrapnel::platform
