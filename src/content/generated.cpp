#include "content/generated.hpp"

#include "content/bundle.hpp"
#include "content/visuals/image_header.hpp"
#include "engine/math/rng.hpp"
#include "engine/text.hpp"
#include "game/terrain/caverns.hpp"

namespace shrapnel::content {
namespace {

// The first 256 tiles are walls, one for each set of neighbours.
constexpr std::uint32_t first_wall = 0;
constexpr std::uint32_t first_floor = 256;
constexpr std::uint32_t first_detail = 264;
constexpr std::uint32_t first_shadow = 272;
constexpr std::int32_t tile_count = 288;
constexpr std::int32_t columns = 16;

Cell wall_tile(const game::Map& map, Point tile) {
    constexpr std::array<Point, 8> clockwise_from_north{
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
    std::uint32_t mask = 0;
    for (std::size_t bit = 0; bit < clockwise_from_north.size(); ++bit) {
        if (map.solid(tile + clockwise_from_north[bit])) mask |= 1U << bit;
    }
    return Cell::of(first_wall + mask);
}

Cell detail_tile(const game::Map& map, Point tile, Rng& rng) {
    const std::uint32_t shaded =
        (map.solid(tile + Point{0, -1}) ? 1 : 0) + (map.solid(tile + Point{-1, 0}) ? 2 : 0);
    if (shaded > 0) return Cell::of(first_shadow + shaded - 1);
    return rng.one_in(6) ? Cell::of(first_detail + rng.between(0, 7)) : Cell{};
}

}  // namespace

Level generate_level(std::uint32_t seed, const std::string& tileset_image) {
    game::Map map = game::generate_caverns(seed);
    MapVisuals visuals;
    visuals.background = Color::rgb(0x222737);  // The colour of solid rock.
    const bool has_image = image_size(tileset_image).has_value();
    if (has_image) visuals.images = {{tileset_image}};
    for (std::int32_t index = 0; index < tile_count; ++index) {
        const Point size = visuals.tile_size;
        visuals.tiles.push_back({has_image ? std::optional<std::uint16_t>{0} : std::nullopt,
                                 {{index % columns * size.x, index / columns * size.y}, size},
                                 size});
    }
    visuals.layers.assign(3, {{{}, map.size}, {}});
    Rng rng{seed};
    for (Point tile; tile.y < map.size.y; ++tile.y) {
        for (tile.x = 0; tile.x < map.size.x; ++tile.x) {
            const bool wall = map.solid(tile);
            visuals.layers[0].cells.push_back(Cell::of(first_floor + rng.between(0, 7)));
            visuals.layers[1].cells.push_back(wall ? Cell{} : detail_tile(map, tile, rng));
            visuals.layers[2].cells.push_back(wall ? wall_tile(map, tile) : Cell{});
        }
    }
    Level level =
        make_level(fmt::format("{} {}", generated_name, seed), std::move(map), std::move(visuals)).value();
    level.generated = true;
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
