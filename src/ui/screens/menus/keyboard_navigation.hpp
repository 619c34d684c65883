// The arrow keys move among a menu's controls, and Space or Enter presses one.
#pragma once

#include "engine/io/devices.hpp"

namespace shrapnel::ui {

// It takes effect in the next frame.
void allow_keyboard_navigation(bool allow, const InputState& input);
// ImGui itself presses a button only for Space. Call this before the frame's widgets.
void press_focused_item_on_enter(const InputState& input);

}  // namespace shrapnel::ui
