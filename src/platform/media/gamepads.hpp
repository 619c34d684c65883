// All the gamepads that are plugged in, as one.
#pragma once

#include <vector>

#include "engine/io/devices.hpp"
#include "platform/media/sdl_handles.hpp"

namespace shrapnel::platform {

class Gamepads {
public:
    // Ignores events that are not a gamepad's. SDL reports those already there as just plugged in, and
    // lets go of the buttons and sticks of one that is pulled out.
    void apply(const SDL_Event& event, InputState& state);

private:
    void move_axis(SDL_GameControllerAxis axis, float value, InputState& state);

    Subsystem controllers_{SDL_INIT_GAMECONTROLLER};
    std::vector<Owned<SDL_GameController, SDL_GameControllerClose>> open_;
    std::array<float, SDL_CONTROLLER_AXIS_MAX> axes_{};
};

}  // namespace shrapnel::platform
