// Sending bullets back.
#pragma once

#include "game/world_index.hpp"

namespace shrapnel::game {

// A weapon in mid-swing, or a roll with the mirror perk, turns hostile bullets into its owner's ricochets.
void deflect_bullets(World& world, const Rules& rules, WorldIndex& index);

}  // namespace shrapnel::game
