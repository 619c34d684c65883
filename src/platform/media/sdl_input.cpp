#include "platform/media/sdl_input.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "platform/media/imgui_backend.hpp"

namespace shrapnel::platform {
namespace {

Key mouse_key(Uint8 button) {
    return static_cast<Key>(static_cast<int>(Key::mouse_left) +
                            std::clamp<int>(button, SDL_BUTTON_LEFT, SDL_BUTTON_X2) - SDL_BUTTON_LEFT);
}

bool is_alt_enter(const SDL_KeyboardEvent& event) {
    const SDL_Scancode key = event.keysym.scancode;
    return event.type == SDL_KEYDOWN && (event.keysym.mod & KMOD_ALT) != 0 &&
           (key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER);
}

}  // namespace

InputState SdlInput::poll(SDL_Window* window, Point pixels, const KeySet& focus_keys, bool typing) {
    state_.pressed = {};
    state_.quit = state_.toggle_fullscreen = false;
    state_.dropped.clear();
    pixels_ = pixels;
    std::erase_if(state_.fingers, [](const Finger& finger) { return finger.lifted; });
    for (Finger& finger : state_.fingers) finger.began = false;
    for (const SDL_Event& event : std::exchange(late_releases_, {})) ImGui_ImplSDL2_ProcessEvent(&event);
    text_input_.begin_frame(focus_keys, typing || type_ahead_.busy());
    type_ahead_.begin_frame(focus_keys);
    while (const auto event = type_ahead_.next_event()) apply(*event);
    state_.touch = state_.touch && !state_.gamepad;

    Point size;
    SDL_GetWindowSize(window, &size.x, &size.y);
    const float density = static_cast<float>(pixels.x) / static_cast<float>(std::max(size.x, 1));
    state_.cursor = cursor_ * density;
    state_.cursor_at_click = click_ * density;
    state_.visible = (SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0;
    return state_;
}

void SdlInput::apply(const SDL_Event& event) {
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            if (is_alt_enter(event.key)) {
                if (event.key.repeat == 0) state_.toggle_fullscreen = true;
                return;
            }
            if (event.key.repeat != 0) break;
            set_key(event, static_cast<Key>(event.key.keysym.scancode), event.type == SDL_KEYDOWN);
            return;
        case SDL_MOUSEBUTTONDOWN:
            click_ = cursor_ = Vec2f::of(Point{event.button.x, event.button.y});
            if (event.button.button == SDL_BUTTON_LEFT) state_.repeated_click = event.button.clicks > 1;
            set_key(event, mouse_key(event.button.button), true);
            return;
        case SDL_MOUSEBUTTONUP: set_key(event, mouse_key(event.button.button), false); return;
        case SDL_MOUSEWHEEL: turn_wheel(event.wheel); break;
        case SDL_MOUSEMOTION:
            cursor_ = Vec2f::of(Point{event.motion.x, event.motion.y});
            state_.gamepad = false;
            state_.touch = event.motion.which == SDL_TOUCH_MOUSEID;
            break;
        case SDL_FINGERDOWN:
        case SDL_FINGERMOTION:
        case SDL_FINGERUP: track_finger(event.tfinger); return;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) state_.focused = true;
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) state_.focused = false;
            break;
        case SDL_DROPFILE:
            state_.dropped.emplace_back(event.drop.file);
            SDL_free(event.drop.file);
            return;
        case SDL_DROPTEXT: SDL_free(event.drop.file); return;
        case SDL_QUIT: state_.quit = true; break;
        default: gamepads_.apply(event, state_);
    }
    ImGui_ImplSDL2_ProcessEvent(&event);
}

void SdlInput::track_finger(const SDL_TouchFingerEvent& event) {
    // A laptop's touchpad may report fingers too.
    if (SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
    const Vec2f place{event.x * static_cast<float>(pixels_.x), event.y * static_cast<float>(pixels_.y)};
    if (event.type == SDL_FINGERDOWN)
        state_.fingers.push_back({.id = event.fingerId, .start = place, .position = place});
    for (Finger& finger : state_.fingers) {
        if (finger.id != event.fingerId || finger.lifted) continue;
        finger.position = place;
        finger.lifted = event.type == SDL_FINGERUP;
    }
    state_.touch = true;
    state_.gamepad = false;
}

void SdlInput::turn_wheel(const SDL_MouseWheelEvent& wheel) {
    if (wheel.y == 0) return;
    state_.pressed.set(wheel.y > 0 ? Key::wheel_up : Key::wheel_down);
    state_.gamepad = false;
}

// ImGui misses a key that goes down and up within one frame, so it is told of the release in the next.
void SdlInput::set_key(const SDL_Event& event, Key key, bool down) {
    state_.held.set(key, down);
    if (down) {
        state_.pressed.set(key);
        type_ahead_.note_press(key);
    }
    state_.gamepad = false;
    if (!down && state_.pressed.has(key)) {
        late_releases_.push_back(event);
    } else {
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
}

std::string SdlInput::label(Key key) {
    constexpr std::array mouse{"Left click", "Middle click", "Right click", "Mouse 4",
                               "Mouse 5",    "Wheel up",     "Wheel down"};
    constexpr std::array gamepad{"A",          "B",          "X",           "Y",  "Back", "Guide",
                                 "Start",      "L3",         "R3",          "LB", "RB",   "D-pad up",
                                 "D-pad down", "D-pad left", "D-pad right", "LT", "RT"};
    const auto after = [&](Key first) {
        return static_cast<std::size_t>(key) - static_cast<std::size_t>(first);
    };
    if (is_gamepad_button(key)) return gamepad.at(after(Key::pad_a));
    if (key >= Key::mouse_left) return mouse.at(after(Key::mouse_left));
    if (key == Key::enter) return "Enter";
    const auto place = static_cast<SDL_Scancode>(key);
    const std::string printed = SDL_GetKeyName(SDL_GetKeyFromScancode(place));
    return printed.empty() ? SDL_GetScancodeName(place) : printed;
}

}  // namespace shrapnel::platform
