// The shapes that several parts of the HUD are drawn with. Positions and sizes are in ImGui's coordinates.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

void draw_box(ImVec2 corner, ImVec2 size, Color fill, float rim, Color rim_color = colors::night);
// Draws a frame inside the rectangle from `low` to `high`. Unlike a line, it is sharp at any width.
void draw_frame(ImVec2 low, ImVec2 high, float width, Color color);
void draw_bar(ImVec2 corner, ImVec2 size, float share, Color color, float rim);
// Darkens all that has been drawn so far.
void dim_screen(float opacity);
// Draws a line of text on a dark background, with its top centre at `anchor`.
void draw_caption(Widgets& widgets, std::string_view text, const Anchor& anchor, Color color, Font font);
// Text that is wider than `width` is broken at the space nearest its middle. Otherwise the second line is
// empty.
std::array<std::string_view, 2> in_two_lines(Widgets& widgets, std::string_view text, Font font, float width);

// Converts a position in the world.
ImVec2 on_screen(const Widgets& widgets, Vec2f world);

// Where a ray from `from` in the world leaves the view, once that is made smaller by the margins. Those are
// in layout pixels, for the left and top edges and for the right and bottom ones.
Vec2f at_edge_of_view(const Widgets& widgets, Vec2f from, Vec2f forward, Vec2f low_margin, Vec2f high_margin);

struct ArrowStyle {
    float size = 0;
    Color fill;
    Color rim;
    float rim_width = 0;
};

void draw_arrow(ImDrawList& list, Vec2f tip, Vec2f forward, const ArrowStyle& style);

}  // namespace shrapnel::ui
