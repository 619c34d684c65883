// Turns SDL's events into an InputState, and passes them on to ImGui.
#pragma once

#include <SDL.h>

#include <vector>

#include "platform/media/gamepads.hpp"
#include "platform/media/text_input.hpp"
#include "platform/media/type_ahead.hpp"

namespace shrapnel::platform {

class SdlInput {
public:
    // `pixels` is the size of what is drawn in the window.
    InputState poll(SDL_Window* window, Point pixels, const KeySet& focus_keys, bool typing);
    static std::string label(Key key);

private:
    void apply(const SDL_Event& event);
    void track_finger(const SDL_TouchFingerEvent& event);
    void turn_wheel(const SDL_MouseWheelEvent& wheel);
    void set_key(const SDL_Event& event, Key key, bool down);

    InputState state_;
    Gamepads gamepads_;
    TypeAhead type_ahead_;
    TextInput text_input_;
    Vec2f cursor_;  // This and `click_` are in the window's coordinates.
    Vec2f click_;
    Point pixels_;
    std::vector<SDL_Event> late_releases_;
};

}  // namespace shrapnel::platform
