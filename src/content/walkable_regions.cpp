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
game::Team team_at(const game::Map& map, Point place) {
    const auto nearest = std::ranges::min_element(map.goals, {}, [&](const game::Goal& goal) {
        return distance_squared(goal.middle().round(), place);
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
    const auto label = labels_[map_.cell(start)] = static_cast<std::uint32_t>(regions_.size());
    Region& region = regions_.emplace_back();
    std::queue<Point> edge;
    for (edge.push(start); !edge.empty(); edge.pop()) {
        ++region.tiles;
        region.painted += painted_[map_.cell(edge.front())] ? 1 : 0;
        for (const Point way : game::neighbours) {
            const Point next = edge.front() + way;
            region.enclosed = region.enclosed && map_.contains(next);
            if (!map_.solid(next) && std::exchange(labels_[map_.cell(next)], label) == 0) edge.push(next);
        }
    }
}

std::uint32_t WalkableRegions::region_of(const game::Spawn& spawn) const {
    return labels_[map_.cell(game::tile_at(Vec2::pixels(spawn.position)))];
}

// The best kind of place that there are enough of: on a floor and clear of walls, on a floor, or any.
std::vector<Point> WalkableRegions::places_in(std::uint32_t region) const {
    constexpr std::size_t enough = 16;
    std::vector<Point> places;
    for (int demands = 2; demands >= 0 && places.size() < enough; --demands) {
        places.clear();
        for (Point tile; tile.y < map_.size.y; ++tile.y) {
            for (tile.x = 0; tile.x < map_.size.x; ++tile.x) {
                if (labels_[map_.cell(tile)] != region || map_.map_object_at(tile)) continue;
                const bool floored = painted_[map_.cell(tile)] || regions_[region].painted == 0;
                const bool clear =
                    std::ranges::none_of(game::neighbours, [&](Point way) { return map_.solid(tile + way); });
                if ((demands < 1 || floored) && (demands < 2 || clear)) places.push_back(tile);
            }
        }
    }
    return places;
}

std::vector<game::Spawn> WalkableRegions::propose_spawns() const {
    constexpr std::int32_t most = 16;
    constexpr std::int32_t arena_sized = 64;
    // Walls round an arena matter more than the floor or the void outside them.
    const auto best = std::ranges::max_element(regions_, {}, [](const Region& region) {
        return std::tuple{
            region.tiles >= least_room,
            region.enclosed && region.tiles >= arena_sized ? 4 * region.painted : region.painted,
            region.enclosed && region.tiles >= arena_sized, region.tiles};
    });
    if (best->tiles < least_room) return {};
    const std::vector<Point> places = places_in(static_cast<std::uint32_t>(best - regions_.begin()));

    // Each next one is as far from those before it as can be.
    const std::size_t stride = places.size() / 4096 | 1;
    std::vector<std::int64_t> distances((places.size() + stride - 1) / stride, INT64_MAX);
    std::vector<game::Spawn> spawns;
    while (std::ssize(spawns) <
           std::min<std::ptrdiff_t>(std::ssize(distances), std::clamp(best->tiles / 8, 4, most))) {
        const Point chosen = places[(std::ranges::max_element(distances) - distances.begin()) * stride];
        spawns.push_back({game::tile_centre(chosen), team_at(map_, game::tile_centre(chosen))});
        for (std::size_t index = 0; index < distances.size(); ++index)
            distances[index] = std::min(distances[index], distance_squared(chosen, places[index * stride]));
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

bool WalkableRegions::spawns_have_room() const {
    return std::ranges::any_of(map_.spawns, [&](const game::Spawn& spawn) {
        return regions_[region_of(spawn)].tiles >= least_room;
    });
}

}  // namespace shrapnel::content
