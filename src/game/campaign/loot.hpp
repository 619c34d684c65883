// What the campaign's chests and drops hold.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// A weapon of one of the two best tiers that can be found so far in.
Weapon weapon_for_level(Rng& rng, std::int32_t level);

// Lays a weapon for every two players, and ammunition or health, around the chest. They stay for good.
void spill_chest(World& world, const Rules& rules, Vec2 chest);

}  // namespace shrapnel::game
