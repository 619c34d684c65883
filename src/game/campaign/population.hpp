// Puts a level's enemies in their places.
#pragma once

#include "game/world_index.hpp"

namespace shrapnel::game {

// They sleep in packs, out of sight of the start. A boss stands on the exit.
void populate_level(World& world, const Rules& rules, WorldIndex& index, const Run& run);

}  // namespace shrapnel::game
