// The bots of the shooting modes. A bot changes nothing but its player's Usercmd, so a bot can do only what a
// person can.
#pragma once

#include "game/world_index.hpp"

namespace shrapnel::game {

void drive_bots(World& world, const Rules& rules, WorldIndex& index);

}  // namespace shrapnel::game
