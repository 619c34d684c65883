#include "ui/world/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace shrapnel::ui {

int clear_length(const game::Terrain& terrain, Vec2f from, Angle direction, int max_length) {
    const Vec2 start = Vec2::pixels(rounded(from));
    const auto wall =
        game::cast_ray(terrain, start, start + polar(direction, Fixed::pixels(std::min(max_length, 2000))));
    return wall ? length(wall->point - start).round() : std::min(max_length, 2000);
}

Canvas::Canvas(DrawList& draw_list, const Art& art, const Camera& camera, Color background)
    : draw_list_{draw_list}, art_{art}, corner_{camera.corner()} {
    draw_list.size = camera.viewport().size;
    draw_list.target = camera.viewport().target;
    draw_list.background = background;
    draw_list.quads.clear();
}

void Canvas::add(Quad quad) {
    Rect& target = quad.target;
    const int rotation_margin = quad.degrees == 0 ? 0 : std::max(target.size.x, target.size.y) / 2;
    target.corner = target.corner - corner_;
    const Point end = target.corner + target.size;
    if (std::min(end.x, end.y) < -rotation_margin || target.corner.x > draw_list_.size.x + rotation_margin ||
        target.corner.y > draw_list_.size.y + rotation_margin) {
        return;
    }
    draw_list_.quads.push_back(quad);
}

void Canvas::sprite(const Strip& strip, Vec2f centre, const SpriteStyle& style) {
    const Rect source = strip.cell();
    const Point size = rounded(Vec2f::of(source.size) * style.scale);
    add({art_.of(strip.sheet),
         source,
         {rounded(centre) - Point{size.x / 2, size.y / 2}, size},
         with_opacity(style.tint, style.opacity),
         static_cast<float>(style.direction.raw) * 360 / Angle::turn,
         style.flip_x,
         style.flip_y});
}

void Canvas::fill(const Rect& area, Color color) {
    add({.target = area, .color = color});
}

void Canvas::dots(Vec2f origin, Angle direction, int start, int end, int spacing, int size, Color color) {
    const Vec2f forward = heading(direction);
    for (int distance = start; distance < end; distance += spacing) {
        fill({rounded(origin + forward * static_cast<float>(distance)) - Point{size / 2, size / 2},
              {size, size}},
             color);
    }
}

void Canvas::ring(Vec2f centre, float radius, Color color, float share) {
    const auto count = static_cast<int>(radius * 1.2F);
    for (int dot = 0; static_cast<float>(dot) < static_cast<float>(count) * share; ++dot) {
        fill({rounded(centre + heading(Angle::of(dot * Angle::turn / count - Angle::turn / 4)) * radius) -
                  Point{1, 1},
              {2, 2}},
             color);
    }
}

void Canvas::disc(Vec2f centre, float radius, Color color, float flatness) {
    const auto rows = static_cast<int>(radius / flatness);
    for (int row = -rows; row < rows; ++row) {
        const float down = (static_cast<float>(row) + 0.5F) * flatness;
        const auto half = static_cast<int>(std::lround(std::sqrt(radius * radius - down * down)));
        fill({rounded(centre) + Point{-half, row}, {2 * half, 1}}, color);
    }
}

// A renderer cannot turn a plain rectangle, so the band is filled row by row. No pixel is covered twice,
// which keeps a translucent colour even.
void Canvas::band(Vec2f origin, Angle direction, float start, float end, float width, Color color) {
    if (end <= start) return;
    const Vec2f forward = heading(direction);
    const Vec2f side = Vec2f{-forward.y, forward.x} * (width / 2);
    const std::array corners{origin + forward * start + side, origin + forward * end + side,
                             origin + forward * end - side, origin + forward * start - side};
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2f::y);
    const int last_row = std::min(rounded(bottom).y, corner_.y + draw_list_.size.y);
    for (int row = std::max(rounded(top).y, corner_.y); row < last_row; ++row) {
        const float y = static_cast<float>(row) + 0.5F;
        int left = INT32_MAX;
        int right = INT32_MIN;
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vec2f from = corners[index];
            const Vec2f to = corners[(index + 1) % corners.size()];
            if ((from.y < y) == (to.y < y)) continue;
            const int x = rounded(from + (to - from) * ((y - from.y) / (to.y - from.y))).x;
            left = std::min(left, x);
            right = std::max(right, x);
        }
        if (left < right) fill({{left, row}, {right - left, 1}}, color);
    }
}

void Canvas::arc(Vec2f centre, float radius, Angle direction, std::int32_t steps, int width, Color color) {
    constexpr float radians_per_step = 6.2832F / Angle::turn;
    const float pixels = radius * radians_per_step * static_cast<float>(steps);
    const int count = std::max(static_cast<int>(1.4F * pixels) / std::max(width, 1), 1);
    for (int dot = 0; dot <= count; ++dot) {
        const Vec2f place = centre + heading(direction + (steps * dot / count - steps / 2)) * radius;
        fill({rounded(place) - Point{width / 2, width / 2}, {width, width}}, color);
    }
}

void Canvas::border(int width, Color color) {
    const Point size = draw_list_.size;
    for (const int y : {0, size.y - width}) fill({corner_ + Point{0, y}, {size.x, width}}, color);
    for (const int x : {0, size.x - width})
        fill({corner_ + Point{x, width}, {width, size.y - 2 * width}}, color);
}

}  // namespace shrapnel::ui
