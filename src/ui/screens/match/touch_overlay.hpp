// Draws the sticks and buttons of a touch screen over the fight.
#pragma once

#include "ui/screens/widgets.hpp"
#include "ui/touch_controls.hpp"

namespace shrapnel::ui {

void draw_touch_overlay(Widgets& widgets, const TouchControls& controls);

}  // namespace shrapnel::ui
