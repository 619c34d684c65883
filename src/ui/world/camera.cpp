#include "ui/world/camera.hpp"

#include <algorithm>
#include <cmath>

#include "game/view_limits.hpp"

namespace shrapnel::ui {
namespace {

// A window of a more extreme shape gets bars.
constexpr float narrowest_shape = 5.0F / 4;
constexpr float widest_shape = 2.4F;
// A whole-number scale is preferred if it is this near. It changes the area by less than 4.1%.
constexpr float scale_tolerance = 0.02F;
// The players on a larger pitch would be too small to see.
constexpr Point max_whole_pitch{48 * game::tile_pixels, 32 * game::tile_pixels};

bool fits_in(Point size, Point room) {
    return size.x <= room.x && size.y <= room.y;
}

// One axis of the camera's position. All values are in the world's pixels.
struct CameraAxis {
    int view = 0;
    int map = 0;
    int reach = 0;  // Of the area of interest.

    // Returns where the view starts. It stays inside the map, unless it would then show a part of the map for
    // which the server sends no actors. That happens only to wide views, beside the left or right edge.
    int start(int player, int lead) const {
        int start = map <= view ? (map - view) / 2 : std::clamp(player + lead - view / 2, 0, map - view);
        const int sent_to = std::max(player - game::interest_margin, 0) + reach;
        const int sent_from = std::min(player + game::interest_margin, map) - reach;
        if (sent_to < map) start = std::min(start, sent_to - view);
        if (sent_from > 0) start = std::max(start, sent_from);
        return start;
    }
};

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

Viewport Viewport::fit(Point window, Point at_least) {
    const Vec2f whole = Vec2f::of(Point{std::max(window.x, 1), std::max(window.y, 1)});
    const Vec2f used{std::min(whole.x, whole.y * widest_shape), std::min(whole.y, whole.x / narrowest_shape)};
    const Vec2f standard = Vec2f::of(game::standard_view);
    const float largest =
        std::min(used.x / static_cast<float>(at_least.x), used.y / static_cast<float>(at_least.y));
    const float scale = std::min(std::sqrt(used.x * used.y / (standard.x * standard.y)), largest);
    const float whole_scale = std::round(scale);

    Point size = rounded(used * (1 / scale));
    Point pixels = rounded(used);
    if (whole_scale <= largest && std::abs(whole_scale / scale - 1) <= scale_tolerance) {
        size = rounded({std::ceil(used.x / whole_scale), std::ceil(used.y / whole_scale)});
        pixels = rounded(Vec2f::of(size) * whole_scale);
    }
    return {.size = size, .target = {{(window.x - pixels.x) / 2, (window.y - pixels.y) / 2}, pixels}};
}

Vec2f Viewport::scale() const {
    return {static_cast<float>(target.size.x) / static_cast<float>(size.x),
            static_cast<float>(target.size.y) / static_cast<float>(size.y)};
}

void Camera::look_at(Point window, Vec2f centre) {
    viewport_ = Viewport::fit(window);
    steady_corner_ = rounded(centre) - Point{viewport_.size.x / 2, viewport_.size.y / 2};
    shake_offset_ = {};
}

void Camera::follow(Point window, const game::Map& map, Vec2f player, Vec2f cursor, float seconds,
                    bool whole_pitch) {
    constexpr auto max_lead = static_cast<float>(game::max_camera_lead);
    const Point whole{map.size.x * game::tile_pixels, map.size.y * game::tile_pixels};
    const bool show_whole = fits_in(whole, whole_pitch ? max_whole_pitch : game::standard_view);
    viewport_ = show_whole ? Viewport::fit(window, whole) : Viewport::fit(window);
    seconds_followed_ += seconds;
    const Point view = viewport_.size;
    Vec2f wanted = (cursor - Vec2f::of(window) * 0.5F) * (0.22F / viewport_.scale().x);
    if (length(wanted) > max_lead) wanted = wanted * (max_lead / length(wanted));
    lead_ = wanted + (lead_ - wanted) * std::exp(-12 * seconds);

    if (show_whole) {
        steady_corner_ = {(whole.x - view.x) / 2, (whole.y - view.y) / 2};
    } else {
        // The two are rounded separately, so that the player stays on one pixel while the world scrolls.
        const Point place = rounded(player);
        const Point lead = rounded(lead_);
        steady_corner_ = {CameraAxis{view.x, whole.x, game::interest_reach.x}.start(place.x, lead.x),
                          CameraAxis{view.y, whole.y, game::interest_reach.y}.start(place.y, lead.y)};
    }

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
    const Vec2f in_view = world - Vec2f::of(corner());
    const Vec2f scale = viewport_.scale();
    return Vec2f{in_view.x * scale.x, in_view.y * scale.y} + Vec2f::of(viewport_.target.corner);
}

Vec2f Camera::to_world(Vec2f screen) const {
    const Vec2f in_target = screen - Vec2f::of(viewport_.target.corner);
    const Vec2f scale = viewport_.scale();
    return Vec2f{in_target.x / scale.x, in_target.y / scale.y} + Vec2f::of(steady_corner_);
}

}  // namespace shrapnel::ui
