// A map as the rules see it: walls on a grid, spawn points, props, pickups, goals and flags.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/math/fixed.hpp"
#include "game/kinds.hpp"
#include "game/weapon_table.hpp"

namespace shrapnel::game {

inline constexpr std::int32_t tile_pixels = 32;
inline constexpr std::int32_t max_map_tiles = 2048;
inline constexpr std::int32_t max_map_pixels = max_map_tiles * tile_pixels;
inline constexpr std::size_t max_map_objects = 1024;
inline constexpr std::array<Point, 4> neighbours{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

constexpr Point tile_at(Vec2 position) {
    return {position.x.floor() >> 5, position.y.floor() >> 5};
}

constexpr Point tile_centre(Point tile) {
    return {tile.x * tile_pixels + tile_pixels / 2, tile.y * tile_pixels + tile_pixels / 2};
}

struct Spawn {
    Point position;
    Team team = Team::none;  // The team that spawns here in a team mode.

    bool operator==(const Spawn&) const = default;
};

// A prop or a pickup.
struct MapObject {
    Point tile;
    Kind kind{};
    Weapon weapon{};

    bool operator==(const MapObject&) const = default;
};

// A rectangle in pixels, which `team` defends.
struct Goal {
    Point low;
    Point high;
    Team team{};

    bool operator==(const Goal&) const = default;
    Vec2 middle() const { return Vec2::pixels(low + high).scaled(1, 2); }
};

// Where a team's flag stands.
struct FlagStand {
    Point position;
    Team team{};

    bool operator==(const FlagStand&) const = default;
};

struct Map {
    Point size;                       // In tiles.
    std::vector<std::uint8_t> walls;  // Row by row; 1 is a wall.
    std::vector<Spawn> spawns;
    std::vector<MapObject> map_objects{};
    // Row by row: an index into `map_objects` plus one, or 0.
    std::vector<std::uint16_t> map_object_numbers{};
    std::vector<Goal> goals{};
    std::vector<FlagStand> flags{};
    // Row by row. Every move and shot asks this, and for a large map only bits fit the CPU's cache.
    std::vector<bool> has_map_object{};

    bool operator==(const Map&) const = default;

    bool contains(Point tile) const {
        return tile.x >= 0 && tile.y >= 0 && tile.x < size.x && tile.y < size.y;
    }
    std::size_t cell(Point tile) const { return static_cast<std::size_t>(tile.y) * size.x + tile.x; }
    // Everything outside the map is solid.
    bool solid(Point tile) const { return !contains(tile) || walls[cell(tile)] != 0; }
    std::optional<std::size_t> map_object_at(Point tile) const {
        if (map_objects.empty() || !contains(tile) || !has_map_object[cell(tile)]) return std::nullopt;
        return map_object_numbers[cell(tile)] - 1;
    }
    // The object's tile must be free, and the map must have fewer than `max_map_objects` objects.
    void add(const MapObject& object);
};

// What a map object currently blocks. A door opens for anyone who approaches, so it never blocks a body.
enum class Cover : std::uint8_t { nothing, shots, all };

// The solid tiles for one kind of query: the walls, and the map objects whose cover is at least `min_cover`.
struct Terrain {
    const Map& map;
    std::span<const Cover> cover{};  // One per map object. If empty, only walls are solid.
    Cover min_cover = Cover::all;

    bool solid(Point tile) const {
        if (map.solid(tile)) return true;
        const auto object = cover.empty() ? std::nullopt : map.map_object_at(tile);
        return object && cover[*object] >= min_cover;
    }
};

struct RayHit {
    Vec2 point;
    Point tile;
};

// Returns the first point at which the segment from `from` to `to` meets a solid tile.
std::optional<RayHit> cast_ray(const Terrain& terrain, Vec2 from, Vec2 to);

// Whether a square that reaches `radius` from its centre overlaps something solid.
bool blocked(const Terrain& terrain, Vec2 centre, Fixed radius);

// Moves such a square by `velocity`, one axis at a time so that it slides along walls. A component of the
// velocity that hits a wall is set to zero. The velocity must be less than one tile per tick.
void slide(const Terrain& terrain, Fixed radius, Vec2& centre, Vec2& velocity);

}  // namespace shrapnel::game
