#include "platform/media/gamepads.hpp"

#include <cmath>

namespace shrapnel::platform {
namespace {

void set_button(InputState& state, Key key, bool down) {
    if (down && !state.held.has(key)) {
        state.pressed.set(key);
        state.gamepad = true;
    }
    state.held.set(key, down);
}

// A worn stick does not come back to its very centre.
Vec2f stick(float x, float y) {
    constexpr float dead_zone = 0.3F;
    const float size = std::hypot(x, y);
    return size < dead_zone ? Vec2f{} : Vec2f{x, y} * (1 / std::max(size, 1.0F));
}

}  // namespace

void Gamepads::apply(const SDL_Event& event, InputState& state) {
    switch (event.type) {
        case SDL_CONTROLLERDEVICEADDED:
            if (SDL_GameController* pad = SDL_GameControllerOpen(event.cdevice.which))
                open_.emplace_back(pad);
            break;
        case SDL_CONTROLLERDEVICEREMOVED:
            std::erase_if(
                open_, [](const auto& pad) { return SDL_GameControllerGetAttached(pad.get()) == SDL_FALSE; });
            state.gamepad = state.gamepad && !open_.empty();
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            if (event.cbutton.button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) break;
            set_button(state, static_cast<Key>(static_cast<int>(Key::pad_a) + event.cbutton.button),
                       event.cbutton.state == SDL_PRESSED);
            break;
        case SDL_CONTROLLERAXISMOTION:
            move_axis(static_cast<SDL_GameControllerAxis>(event.caxis.axis),
                      static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX, state);
            break;
        default: break;
    }
}

void Gamepads::move_axis(SDL_GameControllerAxis axis, float value, InputState& state) {
    constexpr float pulled = 0.3F;
    if (axis >= SDL_CONTROLLER_AXIS_MAX) return;
    axes_[axis] = value;
    state.left_stick = stick(axes_[SDL_CONTROLLER_AXIS_LEFTX], axes_[SDL_CONTROLLER_AXIS_LEFTY]);
    state.right_stick = stick(axes_[SDL_CONTROLLER_AXIS_RIGHTX], axes_[SDL_CONTROLLER_AXIS_RIGHTY]);
    state.gamepad = state.gamepad || state.left_stick != Vec2f{} || state.right_stick != Vec2f{};
    set_button(state, Key::pad_left_trigger, axes_[SDL_CONTROLLER_AXIS_TRIGGERLEFT] > pulled);
    set_button(state, Key::pad_right_trigger, axes_[SDL_CONTROLLER_AXIS_TRIGGERRIGHT] > pulled);
}

}  // namespace shrapnel::platform
