#include "platform/media/type_ahead.hpp"

#include <algorithm>

namespace shrapnel::platform {
namespace {

// A new window is hidden for its first frame, and a field is active only in the frame after it asks to be.
constexpr int frames_to_focus = 3;

bool is_from_keyboard(const SDL_Event& event) {
    return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP || event.type == SDL_TEXTINPUT;
}

}  // namespace

void TypeAhead::begin_frame(const KeySet& focus_keys) {
    focus_keys_ = focus_keys;
    frames_until_focus_ = std::max(frames_until_focus_ - 1, 0);
}

std::optional<SDL_Event> TypeAhead::next_event() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (!is_from_keyboard(event)) return event;
        keyboard_events_.push_back(event);
    }
    if (keyboard_events_.empty() || must_wait(keyboard_events_.front())) return std::nullopt;

    const SDL_Event event = keyboard_events_.front();
    keyboard_events_.pop_front();
    if (event.type == SDL_KEYDOWN && event.key.repeat == 0 &&
        focus_keys_.has(static_cast<Key>(event.key.keysym.scancode)))
        frames_until_focus_ = frames_to_focus;
    return event;
}

// The wait starts at the next key press. The focus key's own letter goes ahead, for the screens to discard.
bool TypeAhead::must_wait(const SDL_Event& event) const {
    return frames_until_focus_ > 0 && event.type == SDL_KEYDOWN;
}

}  // namespace shrapnel::platform
