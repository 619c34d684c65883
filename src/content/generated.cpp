#include "content/generated.hpp"

#include "content/bundle.hpp"
#include "content/visuals/image_header.hpp"
#include "engine/math/rng.hpp"
#include "engine/text.hpp"
#include "game/campaign/levels.hpp"
#include "game/terrain/caverns.hpp"

namespace shrapnel::content {
namespace {

// The first 256 tiles are walls, one for each set of neighbours.
constexpr std::uint32_t first_wall = 0;
constexpr std::uint32_t first_floor = 256;
constexpr std::uint32_t first_detail = 264;
constexpr std::uint32_t first_shadow = 272;
constexpr std::uint32_t first_solid = 275;  // The campaign's tilesets have eight more for solid rock.
constexpr std::int32_t tile_count = 288;
constexpr std::int32_t columns = 16;

Cell wall_tile(const game::Map& map, Point tile, Rng* variety) {
    constexpr std::array<Point, 8> clockwise_from_north{
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
    std::uint32_t mask = 0;
    for (std::size_t bit = 0; bit < clockwise_from_north.size(); ++bit) {
        if (map.solid(tile + clockwise_from_north[bit])) mask |= 1U << bit;
    }
    if (mask == UINT8_MAX && variety && variety->one_in(2))
        return Cell::of(first_solid + variety->between(0, 7));
    return Cell::of(first_wall + mask);
}

Cell detail_tile(const game::Map& map, Point tile, Rng& rng) {
    const std::uint32_t shaded =
        (map.solid(tile + Point{0, -1}) ? 1 : 0) + (map.solid(tile + Point{-1, 0}) ? 2 : 0);
    if (shaded > 0) return Cell::of(first_shadow + shaded - 1);
    return rng.one_in(6) ? Cell::of(first_detail + rng.between(0, 7)) : Cell{};
}

struct Look {
    const std::string& image;
    Color rock;
    bool varied_rock = false;
};

Level draw_level(std::string name, game::Map map, const Look& look, std::uint32_t seed) {
    MapVisuals visuals;
    visuals.background = look.rock;
    const bool has_image = image_size(look.image).has_value();
    if (has_image) visuals.images = {{look.image}};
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
            visuals.layers[2].cells.push_back(wall ? wall_tile(map, tile, look.varied_rock ? &rng : nullptr)
                                                   : Cell{});
        }
    }
    Level level = make_level(std::move(name), std::move(map), std::move(visuals)).value();
    level.generated = true;
    return level;
}

std::optional<std::int64_t> number_in(std::string_view word, std::int64_t min, std::int64_t max) {
    const auto number = parse_integer(word);
    return number && *number >= min && *number <= max ? number : std::nullopt;
}

}  // namespace

Level generate_level(std::uint32_t seed, const std::shared_ptr<const Tilesets>& tilesets) {
    Level level = draw_level(fmt::format("{} {}", generated_name, seed), game::generate_caverns(seed),
                             {tilesets->caverns, Color::rgb(0x222737)}, seed);
    level.tilesets = tilesets;
    return level;
}

Level generate_campaign_level(std::int32_t seed, std::int32_t level,
                              const std::shared_ptr<const Tilesets>& tilesets) {
    constexpr std::array<Color, game::area_table.size()> rock{Color::rgb(0x4b2f27), Color::rgb(0x1b1230),
                                                              Color::rgb(0xa4b6ce)};
    const game::AreaRow& area = game::area_of(level);
    const std::size_t index = index_of(area.id);
    Level made = draw_level(
        fmt::format("{} {}-{}", area.name, seed, level + 1), game::generate_campaign_map(seed, level),
        {tilesets->areas[index], rock[index], true}, static_cast<std::uint32_t>(seed + level));
    made.tilesets = tilesets;
    return made;
}

std::optional<Level> generate_by_name(std::string_view name,
                                      const std::function<std::shared_ptr<const Tilesets>()>& tilesets) {
    const auto words = split(name, ' ');
    if (words.size() != 2) return std::nullopt;
    if (words[0] == generated_name) {
        const auto seed = number_in(words[1], 0, UINT32_MAX);
        return seed ? std::optional{generate_level(static_cast<std::uint32_t>(*seed), tilesets())}
                    : std::nullopt;
    }
    const auto numbers = split(words[1], '-');
    if (numbers.size() != 2) return std::nullopt;
    const auto seed = number_in(numbers[0], 0, INT32_MAX - game::max_level);
    const auto number = number_in(numbers[1], 1, game::max_level + 1);
    if (!seed || !number) return std::nullopt;
    const auto level = static_cast<std::int32_t>(*number - 1);
    if (words[0] != game::area_of(level).name) return std::nullopt;
    return generate_campaign_level(static_cast<std::int32_t>(*seed), level, tilesets());
}

std::shared_ptr<const Tilesets> tilesets_of(const Level& level) {
    if (level.tilesets) return level.tilesets;
    const std::string image = level.visuals.images.empty() ? "" : level.visuals.images.front().file;
    Tilesets same{.caverns = image};
    same.areas.fill(image);
    return std::make_shared<const Tilesets>(std::move(same));
}

}  // namespace shrapnel::content
