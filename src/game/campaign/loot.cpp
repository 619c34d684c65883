#include "game/campaign/loot.hpp"

namespace shrapnel::game {

Weapon weapon_for_level(Rng& rng, std::int32_t level) {
    constexpr std::int32_t levels_per_tier = 3;
    constexpr int top_tier = std::ranges::max(column(weapon_table, &WeaponRow::tier));
    const int best = std::min(1 + (level + 1) / levels_per_tier, top_tier);
    BoundedList<Weapon, carried_weapons.size()> choices;
    for (const Weapon weapon : carried_weapons) {
        const int tier = row_of(weapon).tier;
        if (tier > 0 && tier >= best - 1 && tier <= best) choices.push_back(weapon);
    }
    return choices[rng.between(0, static_cast<std::int32_t>(choices.size()) - 1)];
}

void spill_chest(World& world, const Rules& rules, Vec2 chest) {
    const Run run = world.round.progress.run.value_or(Run{});
    const std::int32_t weapons = (run.party + 1) / 2;
    const Angle first = Angle::of(world.rng.between(0, Angle::turn));
    for (std::int32_t item = 0; item <= weapons; ++item) {
        const Kind supply = world.rng.one_in(2) ? Kind::health : Kind::ammo;
        const Vec2 beside = chest + polar(first + item * Angle::turn / (weapons + 1), 34_px);
        const Vec2 place = terrain_for_bodies(world, rules).solid(tile_at(beside)) ? chest : beside;
        if (const auto entity = spawn_actor(world, {.kind = item < weapons ? Kind::weapon : supply}, place))
            world.entities.put(*entity, Pickup{weapon_for_level(world.rng, run.level)});
    }
}

}  // namespace shrapnel::game
