// The perks that answer a hit or a kill.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// Acts on the hits and kills of the tick before. So a chain of bursting enemies advances by one link in each
// tick, and what it launches flies in this one.
void trigger_perks(World& world, const Rules& rules);

}  // namespace shrapnel::game
