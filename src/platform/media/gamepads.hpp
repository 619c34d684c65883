// Merges all the gamepads that are plugged in into one.
#pragma once

#include <vector>

#include "engine/io/devices.hpp"
#include "platform/media/sdl_handles.hpp"

namespace shrapnel::platform {

class Gamepads {
public:
    // Ignores events that are not a gamepad's. SDL reports the gamepads that are present at start-up as just
    // plugged in, and releases the buttons and sticks of a gamepad that is unplugged.
    void apply(const SDL_Event& event, InputState& state);

private:
    void move_axis(SDL_GameControllerAxis axis, float value, InputState& state);

    Subsystem controllers_{SDL_INIT_GAMECONTROLLER};
    std::vector<Owned<SDL_GameController, SDL_GameControllerClose>> open_;
    std::array<float, SDL_CONTROLLER_AXIS_MAX> axes_{};
};

}  // namespace shrapnel::platform
