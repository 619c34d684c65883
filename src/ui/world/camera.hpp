// Which part of the world is on the screen, and where.
#pragma once

#include "engine/io/devices.hpp"
#include "engine/math/angle.hpp"
#include "engine/math/rng.hpp"
#include "game/terrain/map.hpp"

namespace shrapnel::ui {

float length(Vec2f vector);
Vec2f heading(Angle angle);
Angle angle_of(Vec2f vector);
Point rounded(Vec2f vector);

// How much of the world is shown, and where in the window.
struct Viewport {
    Point size{1, 1};         // In the world's pixels.
    Rect target{{}, {1, 1}};  // In the window's pixels.

    // Shows the area of game::standard_view, in the window's shape. It zooms out if that is needed to show a
    // rectangle of the size `at_least`.
    static Viewport fit(Point window, Point at_least = {1, 1});
    // The window's pixels to one of the world's.
    Vec2f scale() const;
};

class Camera {
public:
    // Follows the player, leads toward the cursor, and stops at the map's edge. A map that is no larger than
    // the standard view is shown whole instead, and so is a larger one if `whole_pitch` is set.
    void follow(Point window, const game::Map& map, Vec2f player, Vec2f cursor, float seconds,
                bool whole_pitch = false);
    void look_at(Point window, Vec2f centre);
    void set_strength(float share) { strength_ = share; }
    void kick(Vec2f push) { kick_ = kick_ + push; }
    void shake(float pixels) { shake_ = std::max(shake_, pixels); }

    const Viewport& viewport() const { return viewport_; }
    // The world position at the view's top left corner.
    Point corner() const { return steady_corner_ + shake_offset_; }
    // For how long it has followed a player. Each match has a camera of its own.
    float seconds_followed() const { return seconds_followed_; }
    Point shake_offset() const { return shake_offset_; }
    bool sees(Vec2f world) const;
    Vec2f to_screen(Vec2f world) const;
    // Ignores kicks and shakes, because they must not move the aim.
    Vec2f to_world(Vec2f screen) const;

private:
    Viewport viewport_;
    Point steady_corner_;
    Point shake_offset_;
    Vec2f lead_;
    Vec2f kick_;
    float shake_ = 0;
    float strength_ = 1;
    float seconds_followed_ = 0;
    Rng rng_;
};

}  // namespace shrapnel::ui
