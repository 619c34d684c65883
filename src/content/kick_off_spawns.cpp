#include "content/kick_off_spawns.hpp"

#include <algorithm>

#include "content/limits.hpp"
#include "content/walkable_regions.hpp"
#include "game/modes/spawning.hpp"

namespace shrapnel::content {
namespace {

// The free tile nearest to `wanted` from which a player can walk to the ball.
std::optional<Point> kick_off_tile(const game::Map& map, const WalkableRegions& regions, Point ball,
                                   Point wanted) {
    std::vector<bool> taken(map.walls.size());
    taken[map.cell(ball)] = true;
    for (const game::Spawn& spawn : map.spawns)
        taken[map.cell(game::tile_at(Vec2::pixels(spawn.position)))] = true;
    std::optional<Point> best;
    std::int32_t best_distance = INT32_MAX;
    for (Point tile; tile.y < map.size.y; ++tile.y) {
        for (tile.x = 0; tile.x < map.size.x; ++tile.x) {
            const Point offset = tile - wanted;
            const std::int32_t distance = offset.x * offset.x + offset.y * offset.y;
            if (distance >= best_distance || taken[map.cell(tile)] || map.map_object_at(tile) ||
                !regions.connected(tile, ball))
                continue;
            best = tile;
            best_distance = distance;
        }
    }
    return best;
}

}  // namespace

std::size_t add_kick_off_spawns(game::Map& map) {
    const auto lacks_spawns = [&](const game::Goal& goal) {
        const game::SpawnSupply supply = game::spawn_supply(map, goal.team);
        return !supply.own || !supply.enough();
    };
    if (map.goals.size() != 2 || map.goals[0].team == map.goals[1].team ||
        std::ranges::none_of(map.goals, lacks_spawns))
        return 0;
    const Vec2 centre = (map.goals[0].middle() + map.goals[1].middle()).scaled(1, 2);
    const WalkableRegions regions{map, std::vector<bool>(map.walls.size())};
    std::size_t added = 0;
    for (const game::Goal& goal : map.goals) {
        while (lacks_spawns(goal) && map.spawns.size() < max_spawns) {
            const auto tile = kick_off_tile(map, regions, game::tile_at(centre),
                                            game::tile_at((centre + goal.middle()).scaled(1, 2)));
            if (!tile) break;
            // The team's spawns so far are all in one place. One is kept, or both players might start there.
            bool first = true;
            std::erase_if(map.spawns, [&](const game::Spawn& spawn) {
                if (spawn.team != goal.team) return false;
                const bool repeated = !first;
                first = false;
                return repeated;
            });
            map.spawns.push_back({game::tile_centre(*tile), goal.team});
            ++added;
        }
    }
    return added;
}

}  // namespace shrapnel::content
