#include "game/campaign/population.hpp"

#include "game/ai/enemies.hpp"
#include "game/campaign/areas.hpp"
#include "game/campaign/difficulty.hpp"

namespace shrapnel::game {
namespace {

// In steps from the start.
constexpr int peaceful_steps = 13;

void add_sleeper(World& world, const Rules& rules, const Run& run, Kind kind, Point tile) {
    const auto enemy = add_enemy(world, rules, kind, Vec2::pixels(tile_centre(tile)),
                                 enemy_health_percent(rules.tuning, run, kind));
    if (enemy) world.entities.get<EnemyAi>(*enemy).asleep = true;
}

// From the second loop on, a third of the packs come from any area.
Kind choose_kind(Rng& rng, std::int32_t level) {
    const bool stranger = loop_of(level) > 0 && rng.one_in(3);
    const AreaRow& area = area_of(stranger ? rng.between(0, levels_per_loop - 1) : level);
    const auto last = static_cast<std::int32_t>(area.enemies.size()) - 1;
    return area
        .enemies[rng.between(0, loop_of(level) > 0 ? last : std::min(2 + level % levels_per_area, last))];
}

}  // namespace

void populate_level(World& world, const Rules& rules, WorldIndex& index, const Run& run) {
    constexpr int pack_cost = 4;
    // Not the world's, so that a seed gives the same enemies whoever came in first.
    Rng rng{~(static_cast<std::uint64_t>(run.seed) << 32 | static_cast<std::uint32_t>(run.level))};
    if (has_boss(run.level)) add_sleeper(world, rules, run, area_of(run.level).boss, run.exit);

    world.flow_sources = {.players = {tile_at(Vec2::pixels(rules.map->spawns.front().position))},
                          .cover = world.cover};
    const FlowField& from_start = index.flow_field(rules);
    const std::vector<Point>& tiles = from_start.tiles();
    const auto far_tiles = std::ranges::partition_point(
        tiles, [&](Point tile) { return from_start.steps(tile) < peaceful_steps; });
    std::vector<Point> free_tiles{far_tiles, tiles.end()};
    std::erase_if(free_tiles, [&](Point tile) { return rules.map->map_object_at(tile).has_value(); });

    const auto has_room = [&] {
        return !free_tiles.empty() &&
               std::cmp_less(world.entities.count<EnemyAi>(), rules.tuning.campaign.max_alive);
    };
    for (std::int32_t budget = enemy_budget(rules.tuning, run); budget > 0 && has_room();) {
        const Kind kind = choose_kind(rng, run.level);
        const Point middle = free_tiles[rng.between(0, static_cast<std::int32_t>(free_tiles.size()) - 1)];

        for (std::int32_t spent = 0; spent < pack_cost && budget > 0 && has_room();) {
            const Point wanted = middle + Point{rng.between(-2, 2), rng.between(-2, 2)};
            const auto distance = [&](Point tile) {
                return std::abs(tile.x - wanted.x) + std::abs(tile.y - wanted.y);
            };
            const auto nearest = std::ranges::min_element(free_tiles, {}, distance);
            add_sleeper(world, rules, run, kind, *nearest);
            free_tiles.erase(nearest);
            spent += rules.tuning.of(kind).cost;
            budget -= rules.tuning.of(kind).cost;
        }
    }
}

}  // namespace shrapnel::game
