#include "game/terrain/map.hpp"

namespace shrapnel::game {
namespace {

constexpr std::int32_t tile_raw = tile_pixels * Fixed::one;

// Returns the distance along one axis from `position` to the edge of `tile` that `heading` points at.
std::int64_t to_edge(Fixed position, std::int32_t tile, Fixed heading) {
    return heading.raw > 0 ? (tile + 1) * tile_raw - position.raw : position.raw - tile * tile_raw;
}

void slide_axis(const Terrain& terrain, Fixed radius, Vec2& centre, Fixed& position, Fixed& speed) {
    position = position + speed;
    if (speed.raw == 0 || !blocked(terrain, centre, radius)) return;
    if (speed.raw > 0) {
        position = Fixed{(position + radius).raw / tile_raw * tile_raw} - radius;
    } else {
        position = Fixed{((position - radius).raw + tile_raw) / tile_raw * tile_raw} + radius;
    }
    speed = {};
}

}  // namespace

void Map::add(const MapObject& object) {
    map_objects.push_back(object);
    has_map_object.resize(walls.size());
    has_map_object[cell(object.tile)] = true;
    map_object_numbers.resize(walls.size());
    map_object_numbers[cell(object.tile)] = static_cast<std::uint16_t>(map_objects.size());
}

// Grid traversal: visits the tiles on the ray in order, always crossing the edge that the ray reaches first.
// The two distances are compared by cross-multiplying, which is exact in integers.
std::optional<RayHit> cast_ray(const Terrain& terrain, Vec2 from, Vec2 to) {
    const Vec2 ray = to - from;
    const std::int64_t width = abs(ray.x).raw;
    const std::int64_t height = abs(ray.y).raw;
    const Point last = tile_at(to);
    Point tile = tile_at(from);
    if (terrain.solid(tile)) return RayHit{from, tile};
    while (tile != last) {
        const std::int64_t across = to_edge(from.x, tile.x, ray.x);
        const std::int64_t down = to_edge(from.y, tile.y, ray.y);
        const bool sideways = tile.y == last.y || (tile.x != last.x && across * height <= down * width);
        if (sideways) {
            tile.x += ray.x.raw > 0 ? 1 : -1;
        } else {
            tile.y += ray.y.raw > 0 ? 1 : -1;
        }
        if (terrain.solid(tile))
            return RayHit{from + (sideways ? ray.scaled(across, width) : ray.scaled(down, height)), tile};
    }
    return std::nullopt;
}

bool blocked(const Terrain& terrain, Vec2 centre, Fixed radius) {
    const Fixed inside = radius - Fixed{1};
    const Point first = tile_at(centre - Vec2{radius, radius});
    const Point last = tile_at(centre + Vec2{inside, inside});
    for (Point tile = first; tile.y <= last.y; ++tile.y) {
        for (tile.x = first.x; tile.x <= last.x; ++tile.x) {
            if (terrain.solid(tile)) return true;
        }
    }
    return false;
}

void slide(const Terrain& terrain, Fixed radius, Vec2& centre, Vec2& velocity) {
    slide_axis(terrain, radius, centre, centre.x, velocity.x);
    slide_axis(terrain, radius, centre, centre.y, velocity.y);
}

}  // namespace shrapnel::game
