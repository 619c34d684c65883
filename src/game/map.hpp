// A map as the rules see it: walls on a grid, and places to start.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/fixed.hpp"

namespace shrapnel::game {

inline constexpr std::int32_t tile_pixels = 32;
inline constexpr std::int32_t max_map_tiles = 2048;
inline constexpr std::int32_t max_map_pixels = max_map_tiles * tile_pixels;

constexpr Point tile_at(Vec2 position) {
    return {position.x.floor() >> 5, position.y.floor() >> 5};
}

constexpr Point tile_centre(Point tile) {
    return {tile.x * tile_pixels + tile_pixels / 2, tile.y * tile_pixels + tile_pixels / 2};
}

struct Map {
    Point size;                       // In tiles.
    std::vector<std::uint8_t> walls;  // Row by row; 1 is a wall.
    std::vector<Point> spawns;        // In pixels.

    bool operator==(const Map&) const = default;

    // All that lies outside is solid.
    bool solid(Point tile) const {
        return tile.x < 0 || tile.y < 0 || tile.x >= size.x || tile.y >= size.y ||
               walls[tile.y * size.x + tile.x] != 0;
    }
};

// Where the line from `from` to `to` first meets a wall.
std::optional<Vec2> cast_ray(const Map& map, Vec2 from, Vec2 to);

// Whether a square that reaches `radius` from its centre overlaps a wall.
bool blocked(const Map& map, Vec2 centre, Fixed radius);

// Moves such a square by `velocity`, one axis after the other so that it slides along walls. The part of the
// velocity that runs into a wall is taken out. It must be under a tile.
void slide(const Map& map, Fixed radius, Vec2& centre, Vec2& velocity);

}  // namespace shrapnel::game
