#include "platform/media/text_input.hpp"

namespace shrapnel::platform {

TextInput::TextInput() {
    SDL_AddEventWatch(watch, this);
}

TextInput::~TextInput() {
    SDL_DelEventWatch(watch, this);
}

void TextInput::begin_frame(const KeySet& focus_keys, bool wanted) {
    focus_keys_ = focus_keys;
    // Escape closes a menu, and the chat keys that follow it are focus keys only after that.
    focus_keys_.set(Key::escape);
    if (wanted) {
        turn_on();
    } else if (frames_left_ > 0) {
        --frames_left_;
    } else if (SDL_IsTextInputActive() == SDL_TRUE) {
        SDL_StopTextInput();
    }
}

// SDL sends key and button events only on the thread that polls it.
int TextInput::watch(void* self, SDL_Event* event) {
    const bool key = event->type == SDL_KEYDOWN;
    const bool click = event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT;
    if (!key && !click) return 0;
    TextInput& input = *static_cast<TextInput*>(self);
    if (input.focus_keys_.has(key ? static_cast<Key>(event->key.keysym.scancode) : Key::mouse_left))
        input.turn_on();
    return 0;
}

void TextInput::turn_on() {
    // A field reports that it has the focus a frame or two after it took it.
    constexpr int spare_frames = 2;
    frames_left_ = spare_frames;
    if (SDL_IsTextInputActive() == SDL_FALSE) SDL_StartTextInput();
}

}  // namespace shrapnel::platform
