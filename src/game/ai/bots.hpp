// Bots. A Brain changes nothing but its player's Usercmd, so a bot can do only what a person can.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

void drive_bots(World& world, const Rules& rules);

}  // namespace shrapnel::game
