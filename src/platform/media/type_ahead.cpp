#include "platform/media/type_ahead.hpp"

#include <algorithm>
#include <utility>

namespace shrapnel::platform {
namespace {

// A new window is hidden for its first frame, and a field is active only in the frame after it asks to be.
constexpr int frames_to_focus = 3;

bool is_press(const SDL_Event& event) {
    return event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN;
}

}  // namespace

void TypeAhead::begin_frame(const KeySet& focus_keys) {
    focus_keys_ = focus_keys;
    frames_until_focus_ = std::max(frames_until_focus_ - 1, 0);
}

std::optional<SDL_Event> TypeAhead::next_event() {
    if (SDL_Event polled; !waiting_ && SDL_PollEvent(&polled) != 0) waiting_ = polled;
    // The wait starts at the next press. The focus key's own letter goes ahead, for the screens to discard.
    if (!waiting_ || (frames_until_focus_ > 0 && is_press(*waiting_))) return std::nullopt;
    return std::exchange(waiting_, std::nullopt);
}

void TypeAhead::note_press(Key key) {
    if (focus_keys_.has(key)) frames_until_focus_ = frames_to_focus;
}

}  // namespace shrapnel::platform
