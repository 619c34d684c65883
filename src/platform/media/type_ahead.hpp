// Holds back what is typed right after a key that moves the focus to a text field.
//
// ImGui needs a few frames to focus a field, and drops the letters that arrive meanwhile. When frames are
// slow, that is the first word. So the keyboard's events wait here, in order, until the field is ready.
#pragma once

#include <SDL.h>

#include <deque>
#include <optional>

#include "engine/io/devices.hpp"

namespace shrapnel::platform {

class TypeAhead {
public:
    // `focus_keys` are the keys that may open a text field in this frame.
    void begin_frame(const KeySet& focus_keys);
    // Returns the next of SDL's events that this frame should see. Only the keyboard's are ever delayed.
    std::optional<SDL_Event> next_event();

private:
    bool must_wait(const SDL_Event& event) const;

    KeySet focus_keys_;
    int frames_until_focus_ = 0;
    std::deque<SDL_Event> keyboard_events_;
};

}  // namespace shrapnel::platform
