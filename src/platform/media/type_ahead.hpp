// Holds back what is typed or clicked right after a key or a click that moves the focus.
//
// ImGui needs a few frames to finish a click or to focus a text field. It drops the letters that arrive
// meanwhile, and takes a second click for part of the first. When frames are slow, that loses a word or half
// of a double click. So the next press waits until ImGui is ready, and every later event waits behind it.
#pragma once

#include <SDL.h>

#include <optional>

#include "engine/io/devices.hpp"

namespace shrapnel::platform {

class TypeAhead {
public:
    // `focus_keys` are the keys and mouse buttons that may move the focus in this frame.
    void begin_frame(const KeySet& focus_keys);
    // Returns the next of SDL's events that this frame should see.
    std::optional<SDL_Event> next_event();
    void note_press(Key key);
    // Whether the focus may still be moving, or events are being held back.
    bool busy() const { return frames_until_focus_ > 0 || waiting_.has_value(); }

private:
    KeySet focus_keys_;
    int frames_until_focus_ = 0;
    std::optional<SDL_Event> waiting_;  // The events after it are still in SDL's queue.
};

}  // namespace shrapnel::platform
