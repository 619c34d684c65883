// The effect of perks on a player's stats.
#pragma once

#include "game/components.hpp"
#include "game/tuning.hpp"

namespace shrapnel::game {

// What the player's levels of the perk add up to.
constexpr std::int32_t amount(const Tuning& tuning, const Perks& perks, Perk perk) {
    return perks.levels[index_of(perk)] * tuning.of(perk);
}

// Returns the perk's multiplier in percent, which is 100 with no upgrade.
constexpr std::int32_t percent(const Tuning& tuning, const Perks& perks, Perk perk) {
    return 100 + amount(tuning, perks, perk);
}

constexpr std::int32_t full_health(const Tuning& tuning, const Perks& perks) {
    return tuning.player.health * percent(tuning, perks, Perk::health) / 100;
}

constexpr std::int32_t roll_rest_ticks(const Tuning& tuning, const Perks& perks) {
    return ticks_of_ms(tuning.player.roll_rest_ms * 100 / percent(tuning, perks, Perk::agility));
}

}  // namespace shrapnel::game
