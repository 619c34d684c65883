#include "game/campaign/run.hpp"

#include "game/campaign/areas.hpp"
#include "game/combat/weapons.hpp"
#include "game/perks.hpp"

namespace shrapnel::game {

bool has_won(const Run& run) {
    return run.level + (run.stage > Run::Stage::clearing ? 1 : 0) >= levels_per_loop;
}

Run next_level(const Run& run) {
    return {.seed = run.seed,
            .difficulty = run.difficulty,
            .level = std::min(run.level + 1, max_level),
            .party = run.party,
            .seconds = run.seconds,
            .kills = run.kills,
            .best = run.best};
}

Perks perks_on_arrival(const Perks& perks) {
    return {.levels = perks.levels};
}

SuspendedLife life_on_arrival(const Rules& rules, const Loadout& loadout, std::size_t place) {
    const Tuning& tuning = rules.tuning;
    const std::int32_t full = full_health(tuning, loadout.perks);
    const std::vector<Spawn>& spawns = rules.map->spawns;
    SuspendedLife life{
        .team = Team::blue,
        .position = Vec2::pixels(spawns[place % spawns.size()].position),
        .health = {.points = std::clamp(loadout.health + full * tuning.campaign.heal_percent / 100, 1, full)},
        .arsenal = {.held = loadout.arsenal.held, .spare = loadout.arsenal.spare}};
    reload(tuning, life.arsenal, tuning.map_objects.ammo_percent);
    return life;
}

}  // namespace shrapnel::game
