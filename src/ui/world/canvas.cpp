#include "ui/world/canvas.hpp"

#include <algorithm>

namespace shrapnel::ui {

Canvas::Canvas(Picture& picture, const Camera& camera, Color background)
    : picture_{picture}, corner_{camera.corner()} {
    picture.size = camera.viewport().size;
    picture.scale = camera.viewport().scale;
    picture.offset = camera.viewport().offset;
    picture.background = background;
    picture.quads.clear();
}

void Canvas::add(Quad quad) {
    constexpr int turning_room = 8;
    Rect& target = quad.target;
    target.corner = target.corner - corner_;
    const Point end = target.corner + target.size;
    if (std::min(end.x, end.y) < -turning_room || target.corner.x > picture_.size.x + turning_room ||
        target.corner.y > picture_.size.y + turning_room) {
        return;
    }
    picture_.quads.push_back(quad);
}

void Canvas::tiles(const Scenery& scenery) {
    constexpr int side = game::tile_pixels;
    const content::Level& level = *scenery.level;
    const Point first = game::tile_at(Vec2::pixels(corner_));
    const Point last = game::tile_at(Vec2::pixels(corner_ + picture_.size));
    for (int y = std::max(first.y, 0); y <= std::min(last.y, level.map->size.y - 1); ++y) {
        for (int x = std::max(first.x, 0); x <= std::min(last.x, level.map->size.x - 1); ++x) {
            const Rect target{{x * side, y * side}, {side, side}};
            bool drawn = false;
            for (const auto& layer : level.layers) {
                const std::uint32_t tile = layer[y * level.map->size.x + x];
                const content::Tileset* tileset = level.tileset_of(tile);
                const TextureId image =
                    tileset ? scenery.tilesets[tileset - level.tilesets.data()] : TextureId::none;
                if (image == TextureId::none) continue;
                const auto index = static_cast<int>(tile - tileset->first_tile);
                add({image, Strip{index % tileset->columns, index / tileset->columns}.frame(), target});
                drawn = true;
            }
            if (!drawn && level.map->solid({x, y})) fill(target, Color::rgb(0x8a7f8f));
        }
    }
}

void Canvas::sprite(TextureId sheet, const Rect& source, Vec2f centre, const Look& look) {
    add({sheet,
         source,
         {rounded(centre) - Point{source.size.x / 2, source.size.y / 2}, source.size},
         {.alpha = static_cast<std::uint8_t>(255 * std::clamp(look.opacity, 0.0F, 1.0F))},
         static_cast<float>(look.direction.raw) * 360 / Angle::turn,
         look.flip_x,
         look.flip_y});
}

void Canvas::fill(const Rect& area, Color color) {
    add({.target = area, .color = color});
}

}  // namespace shrapnel::ui
