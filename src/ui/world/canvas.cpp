#include "ui/world/canvas.hpp"

#include <algorithm>

namespace shrapnel::ui {

int clear_length(const game::Map& map, Vec2f from, Angle direction, int max_length) {
    const Vec2 start = Vec2::pixels(rounded(from));
    const auto wall =
        game::cast_ray({map}, start, start + polar(direction, Fixed::pixels(std::min(max_length, 2000))));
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
    add({art_.of(strip.sheet),
         source,
         {rounded(centre) - Point{source.size.x / 2, source.size.y / 2}, source.size},
         {.alpha = static_cast<std::uint8_t>(255 * std::clamp(style.opacity, 0.0F, 1.0F))},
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

void Canvas::border(int width, Color color) {
    const Point size = draw_list_.size;
    for (const int y : {0, size.y - width}) fill({corner_ + Point{0, y}, {size.x, width}}, color);
    for (const int x : {0, size.x - width})
        fill({corner_ + Point{x, width}, {width, size.y - 2 * width}}, color);
}

}  // namespace shrapnel::ui
