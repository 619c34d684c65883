// Keeps SDL's text input off unless the player is typing, because while it is on, an input method such as
// IBus takes the letter keys before the game sees them.
//
// SDL makes text from a key only if text input is on when it reads that key from the system, and it reads all
// the waiting keys at once. So a key that may open a text field turns text input on as SDL reads it. Waiting
// for the field to appear would lose the letters that follow the key.
#pragma once

#include <SDL.h>

#include "engine/io/devices.hpp"

namespace shrapnel::platform {

class TextInput {
public:
    TextInput();
    TextInput(const TextInput&) = delete;
    TextInput& operator=(const TextInput&) = delete;
    ~TextInput();

    // Call this before each frame's events are read. `focus_keys` may open a text field.
    void begin_frame(const KeySet& focus_keys, bool wanted);

private:
    static int watch(void* self, SDL_Event* event);
    void turn_on();

    KeySet focus_keys_;
    int frames_left_ = 0;  // Until text input is turned off.
};

}  // namespace shrapnel::platform
