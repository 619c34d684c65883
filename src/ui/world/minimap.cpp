#include "ui/world/minimap.hpp"

#include <algorithm>

namespace shrapnel::ui {
namespace {

constexpr int minimap_zoom = 2;

// `first` is the tile at the corner of `area`.
void draw_minimap_walls(Canvas& canvas, const game::Map& map, const Rect& area, Point first, bool faint) {
    constexpr int zoom = minimap_zoom;
    const Point tiles{area.size.x / zoom, area.size.y / zoom};
    const Color wall = Color::rgb(0x675a88, faint ? 70 : 255);
    canvas.fill({area.corner - Point{1, 1}, area.size + Point{2, 2}}, Color::rgb(0x14101e, faint ? 50 : 215));
    for (int y = 0; y < tiles.y; ++y) {
        for (int x = 0; x < tiles.x; ++x) {
            const int start = x;
            while (x < tiles.x && map.solid(first + Point{x, y})) ++x;
            if (x > start)
                canvas.fill({area.corner + Point{start * zoom, y * zoom}, {(x - start) * zoom, zoom}}, wall);
        }
    }
}

}  // namespace

void draw_minimap(Canvas& canvas, const game::Map& map, const client::Scene& scene) {
    constexpr int zoom = minimap_zoom;
    constexpr int margin = 6;
    const Rect view = canvas.view();
    if (map.size.x * game::tile_pixels <= view.size.x && map.size.y * game::tile_pixels <= view.size.y)
        return;

    const Point tiles{std::min(map.size.x, minimap_size.x / zoom),
                      std::min(map.size.y, minimap_size.y / zoom)};
    const Point own = game::tile_at(Vec2::pixels(rounded(scene.own.position)));
    const Point first{std::clamp(own.x - tiles.x / 2, 0, map.size.x - tiles.x),
                      std::clamp(own.y - tiles.y / 2, 0, map.size.y - tiles.y)};
    const Rect area{view.corner + Point{view.size.x - margin - tiles.x * zoom, margin},
                    {tiles.x * zoom, tiles.y * zoom}};
    // In the map's top right corner the player walks under the minimap, which then fades.
    const Point from_area = rounded(scene.own.position) - area.corner;
    const bool in_the_way = from_area.x > -game::tile_pixels && from_area.y < area.size.y + game::tile_pixels;
    draw_minimap_walls(canvas, map, area, first, in_the_way);

    const auto dot = [&](Vec2f position, int size, Color color) {
        const Point place = rounded((position * (1.0F / game::tile_pixels) - Vec2f::of(first)) * zoom);
        if (std::min(place.x, place.y) < 0 || place.x >= area.size.x || place.y >= area.size.y) return;
        canvas.fill({area.corner + place - Point{size / 2, size / 2}, {size, size}}, color);
    };
    for (const client::SceneActor& other : scene.others) {
        if (other.relation == client::Relation::friendly)
            dot(other.position, 3, Color::rgb(other.alive() ? 0x4ab4f5 : 0x8fdc5a));
        if (is_pickup(other.kind) && other.alive()) dot(other.position, 1, Color::rgb(0xf5d33f));
        if (is_enemy(other.kind) && other.alive())
            dot(other.position, other.kind == game::Kind::boss ? 5 : 2, horde_color);
    }
    dot(scene.own.position, 4, Color{});
}

}  // namespace shrapnel::ui
