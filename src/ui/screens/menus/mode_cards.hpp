// The modes as a newcomer meets them: a picture, a title and one line each.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// Draws all the cards, the campaign's first. `top` is in layout pixels from the middle of the screen, and
// `focused` has the focus when the screen appears. Returns the mode whose card was pressed, or null.
const game::ModeRow* draw_mode_cards(Widgets& widgets, float top, game::ModeId focused);
// The middle of the mode's picture at twice its size, as much as fills `size` layout pixels.
void draw_mode_picture(const Widgets& widgets, game::ModeId mode, ImVec2 corner, Vec2f size);
const char* tagline_of(game::ModeId mode);

}  // namespace shrapnel::ui
