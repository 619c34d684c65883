#include "content/generated.hpp"

#include "engine/math/rng.hpp"
#include "engine/text.hpp"
#include "game/terrain/caverns.hpp"

namespace shrapnel::content {
namespace {

// Tiles count from 1. The first 256 are walls, one for each set of neighbours.
constexpr std::uint32_t first_wall = 1;
constexpr std::uint32_t first_floor = 257;
constexpr std::uint32_t first_detail = 265;
constexpr std::uint32_t first_shadow = 273;
constexpr std::uint32_t tile_count = 288;

std::uint32_t wall_tile(const game::Map& map, Point tile) {
    constexpr std::array<Point, 8> clockwise_from_north{
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
    std::uint32_t mask = 0;
    for (std::size_t bit = 0; bit < clockwise_from_north.size(); ++bit) {
        if (map.solid(tile + clockwise_from_north[bit])) mask |= 1U << bit;
    }
    return first_wall + mask;
}

std::uint32_t detail_tile(const game::Map& map, Point tile, Rng& rng) {
    const std::uint32_t shaded =
        (map.solid(tile + Point{0, -1}) ? 1 : 0) + (map.solid(tile + Point{-1, 0}) ? 2 : 0);
    if (shaded > 0) return first_shadow + shaded - 1;
    return rng.one_in(6) ? first_detail + rng.between(0, 7) : 0;
}

}  // namespace

Level generate_level(std::uint32_t seed, const std::string& tileset_image) {
    const auto map = std::make_shared<const game::Map>(game::generate_caverns(seed));
    Level level{fmt::format("{} {}", generated_name, seed), hash_of(*map), map};
    level.background = Color::rgb(0x222737);  // That of solid rock.
    level.tilesets = {{1, tile_count, 16, tileset_image}};
    level.layers.resize(3);
    Rng rng{seed};
    for (Point tile; tile.y < map->size.y; ++tile.y) {
        for (tile.x = 0; tile.x < map->size.x; ++tile.x) {
            const bool wall = map->solid(tile);
            level.layers[0].push_back(first_floor + rng.between(0, 7));
            level.layers[1].push_back(wall ? 0 : detail_tile(*map, tile, rng));
            level.layers[2].push_back(wall ? wall_tile(*map, tile) : 0);
        }
    }
    return level;
}

std::optional<std::uint32_t> seed_in(std::string_view name) {
    const auto words = split(name, ' ');
    const auto seed =
        words.size() == 2 && words[0] == generated_name ? parse_integer(words[1]) : std::nullopt;
    if (!seed || *seed < 0 || *seed > UINT32_MAX) return std::nullopt;
    return static_cast<std::uint32_t>(*seed);
}

}  // namespace shrapnel::content
