#include "content/walkable_regions.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <utility>

namespace shrapnel::content {
namespace {

std::int64_t distance_squared(Point a, Point b) {
    return std::int64_t{a.x - b.x} * (a.x - b.x) + std::int64_t{a.y - b.y} * (a.y - b.y);
}

// With goals, a spawn belongs to the team that defends the nearest.
game::Team team_at(const game::Map& map, Point position) {
    const auto nearest = std::ranges::min_element(map.goals, {}, [&](const game::Goal& goal) {
        return distance_squared(goal.middle().round(), position);
    });
    return nearest == map.goals.end() ? game::Team::none : nearest->team;
}

}  // namespace

WalkableRegions::WalkableRegions(const game::Map& map, std::vector<bool> painted)
    : map_{map}, painted_{std::move(painted)}, labels_(map.walls.size()) {
    for (Point tile; tile.y < map.size.y; ++tile.y) {
        for (tile.x = 0; tile.x < map.size.x; ++tile.x) {
            if (!map.solid(tile) && labels_[map.cell(tile)] == 0) flood(tile);
        }
    }
}

void WalkableRegions::flood(Point start) {
    const auto label = static_cast<std::uint32_t>(regions_.size());
    labels_[map_.cell(start)] = label;
    Region& region = regions_.emplace_back();
    std::queue<Point> frontier;
    for (frontier.push(start); !frontier.empty(); frontier.pop()) {
        ++region.tiles;
        region.painted += painted_[map_.cell(frontier.front())] ? 1 : 0;
        for (const Point direction : game::neighbours) {
            const Point next = frontier.front() + direction;
            region.enclosed = region.enclosed && map_.contains(next);
            if (map_.solid(next) || labels_[map_.cell(next)] != 0) continue;
            labels_[map_.cell(next)] = label;
            frontier.push(next);
        }
    }
}

std::uint32_t WalkableRegions::region_of(const game::Spawn& spawn) const {
    return labels_[map_.cell(game::tile_at(Vec2::pixels(spawn.position)))];
}

// Returns the region's best candidates for spawns. The criteria are relaxed until enough tiles qualify: first
// painted and not next to a wall, then just painted, then any.
std::vector<Point> WalkableRegions::spawn_candidates(std::uint32_t region) const {
    constexpr std::size_t enough = 16;
    std::vector<Point> candidates;
    for (int strictness = 2; strictness >= 0 && candidates.size() < enough; --strictness) {
        candidates.clear();
        for (Point tile; tile.y < map_.size.y; ++tile.y) {
            for (tile.x = 0; tile.x < map_.size.x; ++tile.x) {
                if (labels_[map_.cell(tile)] != region || map_.map_object_at(tile)) continue;
                const bool floored = painted_[map_.cell(tile)] || regions_[region].painted == 0;
                const bool clear = std::ranges::none_of(
                    game::neighbours, [&](Point direction) { return map_.solid(tile + direction); });
                if ((strictness < 1 || floored) && (strictness < 2 || clear)) candidates.push_back(tile);
            }
        }
    }
    return candidates;
}

std::vector<game::Spawn> WalkableRegions::propose_spawns() const {
    constexpr std::int32_t max_proposed = 16;
    constexpr std::int32_t arena_sized = 64;
    // The arena is the region with the most painted tiles. An enclosed region counts four times, so that a
    // walled arena wins over the floor or the void around it.
    const auto best = std::ranges::max_element(regions_, {}, [](const Region& region) {
        const bool walled_arena = region.enclosed && region.tiles >= arena_sized;
        return std::tuple{region.tiles >= min_playable_tiles,
                          walled_arena ? 4 * region.painted : region.painted, walled_arena, region.tiles};
    });
    if (best->tiles < min_playable_tiles) return {};
    const std::vector<Point> candidates =
        spawn_candidates(static_cast<std::uint32_t>(best - regions_.begin()));

    // Farthest-point sampling: each spawn is as far as possible from the earlier ones. On a large map only
    // every `stride`th candidate is considered.
    const std::size_t stride = candidates.size() / 4096 | 1;
    std::vector<std::int64_t> distances((candidates.size() + stride - 1) / stride, INT64_MAX);
    std::vector<game::Spawn> spawns;
    while (std::ssize(spawns) <
           std::min<std::ptrdiff_t>(std::ssize(distances), std::clamp(best->tiles / 8, 4, max_proposed))) {
        const Point chosen = candidates[(std::ranges::max_element(distances) - distances.begin()) * stride];
        spawns.push_back({game::tile_centre(chosen), team_at(map_, game::tile_centre(chosen))});
        for (std::size_t index = 0; index < distances.size(); ++index)
            distances[index] =
                std::min(distances[index], distance_squared(chosen, candidates[index * stride]));
    }
    return spawns;
}

std::vector<std::size_t> WalkableRegions::cut_off_spawns() const {
    std::map<std::uint32_t, int> counts;
    for (const game::Spawn& spawn : map_.spawns) ++counts[region_of(spawn)];
    const auto main = std::ranges::max_element(
        counts, {}, [&](const auto& entry) { return std::pair{entry.second, regions_[entry.first].tiles}; });
    std::vector<std::size_t> cut_off;
    for (std::size_t index = 0; index < map_.spawns.size(); ++index) {
        if (region_of(map_.spawns[index]) != main->first) cut_off.push_back(index);
    }
    return cut_off;
}

bool WalkableRegions::has_playable_spawn() const {
    return std::ranges::any_of(map_.spawns, [&](const game::Spawn& spawn) {
        return regions_[region_of(spawn)].tiles >= min_playable_tiles;
    });
}

}  // namespace shrapnel::content
