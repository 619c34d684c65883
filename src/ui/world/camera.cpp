#include "ui/world/camera.hpp"

#include <algorithm>
#include <cmath>

#include "game/view_limits.hpp"

namespace shrapnel::ui {
namespace {

constexpr int ceil_div(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

}  // namespace

float length(Vec2f vector) {
    return std::hypot(vector.x, vector.y);
}

Vec2f heading(Angle angle) {
    return Vec2f::of(polar(angle, 256_px)) * (1.0F / 256);
}

Angle angle_of(Vec2f vector) {
    const Point raw = rounded(vector * Fixed::one);
    return engine::angle_of(Vec2{{raw.x}, {raw.y}});
}

Point rounded(Vec2f vector) {
    return {static_cast<std::int32_t>(std::floor(vector.x + 0.5F)),
            static_cast<std::int32_t>(std::floor(vector.y + 0.5F))};
}

// A very wide window is zoomed in for as long as that leaves enough height. Beyond that it gets bars at its
// sides.
Viewport Viewport::fit(Point window) {
    constexpr int min_height = 360;
    window = {std::max(window.x, 1), std::max(window.y, 1)};
    int scale = ceil_div(window.y, game::max_view.y);
    while (window.x / scale > game::max_view.x && window.y / (scale + 1) >= min_height) ++scale;
    const Point size{std::min(ceil_div(window.x, scale), game::max_view.x), ceil_div(window.y, scale)};
    return {size, scale, {(window.x - size.x * scale) / 2, (window.y - size.y * scale) / 2}};
}

void Camera::look_at(Point window, Vec2f centre) {
    viewport_ = Viewport::fit(window);
    steady_corner_ = rounded(centre) - Point{viewport_.size.x / 2, viewport_.size.y / 2};
    shake_offset_ = {};
}

void Camera::follow(Point window, const game::Map& map, Vec2f player, Vec2f cursor, float seconds) {
    constexpr auto max_lead = static_cast<float>(game::max_camera_lead);
    const Viewport viewport = Viewport::fit(window);
    Vec2f wanted = (cursor - Vec2f::of(window) * 0.5F) * (0.22F / static_cast<float>(viewport.scale));
    if (length(wanted) > max_lead) wanted = wanted * (max_lead / length(wanted));
    lead_ = wanted + (lead_ - wanted) * std::exp(-12 * seconds);

    // The two are rounded separately, so that the player stays on one screen pixel while the world scrolls.
    Point centre = rounded(player) + rounded(lead_);
    const Point whole{map.size.x * game::tile_pixels, map.size.y * game::tile_pixels};
    if (whole.x <= std::min(viewport.size.x, game::interest_reach.x)) centre.x = whole.x / 2;
    if (whole.y <= std::min(viewport.size.y, game::interest_reach.y)) centre.y = whole.y / 2;
    look_at(window, Vec2f::of(centre));

    const auto noise = [&] { return static_cast<float>(2 * rng_.fraction() - 1) * shake_; };
    shake_offset_ = rounded((kick_ + Vec2f{noise(), noise()}) * strength_);
    kick_ = kick_ * std::exp(-18 * seconds);
    shake_ *= std::exp(-10 * seconds);
}

bool Camera::sees(Vec2f world) const {
    const Point place = rounded(world) - corner();
    return place.x >= 0 && place.y >= 0 && place.x < viewport_.size.x && place.y < viewport_.size.y;
}

Vec2f Camera::to_screen(Vec2f world) const {
    return (world - Vec2f::of(corner())) * static_cast<float>(viewport_.scale) + Vec2f::of(viewport_.offset);
}

Vec2f Camera::to_world(Vec2f screen) const {
    return (screen - Vec2f::of(viewport_.offset)) * (1 / static_cast<float>(viewport_.scale)) +
           Vec2f::of(steady_corner_);
}

}  // namespace shrapnel::ui
