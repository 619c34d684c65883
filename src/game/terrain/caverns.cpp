#include "game/terrain/caverns.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/math/rng.hpp"

namespace shrapnel::game {
namespace {

constexpr Point map_size{56, 42};
constexpr int border = 2;
constexpr Point chambers{4, 3};

// All open ground is carved as overlapping squares along a walk, so it is connected by construction.
class CavernGenerator {
public:
    explicit CavernGenerator(std::uint32_t seed) : rng_{seed} {}

    Map generate() {
        std::vector<Point> centres;
        for (int index = 0; index < chambers.x * chambers.y; ++index) {
            const Point cell{index % chambers.x, index / chambers.x};
            const Point centre{(2 * cell.x + 1) * map_size.x / (2 * chambers.x) + rng_.between(-2, 2),
                               (2 * cell.y + 1) * map_size.y / (2 * chambers.y) + rng_.between(-2, 2)};
            carve_chamber(centre);
            // Each chamber is joined to an earlier one. Most are joined to two, which creates loops.
            const bool both = rng_.between(1, 100) <= 70;
            const bool sideways = cell.x > 0 && (cell.y == 0 || rng_.one_in(2));
            if (cell.x > 0 && (sideways || both)) tunnel(centre, centres.back());
            if (cell.y > 0 && (!sideways || both)) tunnel(centre, centres[index - chambers.x]);
            centres.push_back(centre);
        }
        for (const Point centre : centres)
            map_.spawns.push_back({tile_centre(centre), centre.x < map_size.x / 2 ? Team::red : Team::blue});
        for (int count = 0; count < 14; ++count) {
            if (const auto tile = find_clear_tile()) map_.walls[map_.cell(*tile)] = 1;
        }
        place_objects();
        return map_;
    }

private:
    static Point clamp_inside(Point tile) {
        return {std::clamp(tile.x, border + 1, map_size.x - border - 2),
                std::clamp(tile.y, border + 1, map_size.y - border - 2)};
    }

    void carve(Point centre) {
        for (int cell = 0; cell < 9; ++cell)
            map_.walls[map_.cell(centre + Point{cell % 3 - 1, cell / 3 - 1})] = 0;
    }

    void carve_chamber(Point centre) {
        for (int walk = 0; walk < 4; ++walk) {
            Point tile = centre;
            for (int step = rng_.between(6, 16); step > 0; --step) {
                carve(tile);
                tile = clamp_inside(tile + neighbours[rng_.between(0, 3)]);
            }
        }
    }

    void tunnel(Point tile, Point goal) {
        while (tile != goal) {
            const Point gap = goal - tile;
            const bool sideways = rng_.between(1, std::abs(gap.x) + std::abs(gap.y)) <= std::abs(gap.x);
            const Point onward =
                sideways ? Point{std::clamp(gap.x, -1, 1), 0} : Point{0, std::clamp(gap.y, -1, 1)};
            tile = clamp_inside(tile + (rng_.one_in(4) ? neighbours[rng_.between(0, 3)] : onward));
            carve(tile);
        }
    }

    // Finds an empty tile away from the spawns. Its eight neighbours are empty too, so filling it blocks no
    // path.
    std::optional<Point> find_clear_tile() {
        for (int tries = 0; tries < 200; ++tries) {
            const Point tile{rng_.between(border, map_size.x - border),
                             rng_.between(border, map_size.y - border)};
            bool free = std::ranges::none_of(map_.spawns, [&](const Spawn& spawn) {
                return within(Vec2::pixels(spawn.position - tile_centre(tile)), 80_px);
            });
            for (int cell = 0; cell < 9; ++cell) {
                const Point near = tile + Point{cell % 3 - 1, cell / 3 - 1};
                free = free && !map_.solid(near) && !map_.map_object_at(near);
            }
            if (free) return tile;
        }
        return std::nullopt;
    }

    void place_objects() {
        const auto place = [&](int count, Kind kind, Weapon weapon) {
            for (; count > 0; --count) {
                if (const auto tile = find_clear_tile()) map_.add({*tile, kind, weapon});
            }
        };
        for (const Weapon weapon : arena_weapons) {
            if (weapon != Weapon::pistol) place(1, Kind::weapon, weapon);
        }
        place(3, Kind::health, {});
        place(3, Kind::ammo, {});
        place(12, Kind::barrel, {});
        place(12, Kind::crate, {});
    }

    Rng rng_;
    Map map_{map_size, std::vector<std::uint8_t>(std::size_t{map_size.x} * map_size.y, 1), {}};
};

}  // namespace

Map generate_caverns(std::uint32_t seed) {
    return CavernGenerator{seed}.generate();
}

}  // namespace shrapnel::game
