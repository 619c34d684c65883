// Draws boxes, text and sprites straight onto the screen, in layout pixels from one origin.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

inline constexpr Vec2f left_middle{0, 0.5F};
inline constexpr Vec2f right_middle{1, 0.5F};

class Placard {
public:
    static constexpr float any_width = 4000;

    Placard(Widgets& drawn_with, const Anchor& origin, float opacity = 1)
        : widgets{drawn_with}, origin_{origin}, opacity_{opacity} {}

    Widgets& widgets;

    // The same, with its origin at `place`.
    Placard moved(Vec2f place) const { return {widgets, {origin_.share, origin_.offset + place}, opacity_}; }
    // In ImGui's coordinates.
    ImVec2 at(Vec2f place) const { return widgets.place({origin_.share, origin_.offset + place}); }
    float width_of(std::string_view text, Font font) const;

    void box(Vec2f corner, Vec2f size, Color fill) const;
    void frame(Vec2f corner, Vec2f size, Color color, float thickness = 1) const;
    // A panel at the origin, with a title in its first `title_height` pixels.
    void panel(Vec2f size, std::string_view title = "") const;
    // A strip that fades out toward both ends.
    void band(Vec2f centre, Vec2f size, Color color) const;
    // Text that is wider than `max_width` is shrunk.
    void text(std::string_view text, Vec2f place, Vec2f share, Color color, Font font,
              float max_width = any_width) const;
    void icon(const Strip& strip, Vec2f centre, float side, Color tint = {}) const;
    void player(int suit, Vec2f centre, float side) const;
    // Digits and the letters of "GO" and "PAUSED", made of squares. No font stays sharp at their size.
    void block_text(std::string_view text, Vec2f centre, float square, Color color) const;

    static constexpr float title_height = 30;

private:
    ImU32 shade(Color color) const { return packed(faded(color, opacity_)); }

    Anchor origin_;
    float opacity_;
};

// For something that is shown for `length` from `since`: it fades in quickly and out slowly.
float opacity_at(Time now, Time since, Duration length);

}  // namespace shrapnel::ui
