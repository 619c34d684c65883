// How players run.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

void move_players(World& world, const Rules& rules);

// Sets the movement keys that come nearest to `direction`.
void steer(Controls& controls, Angle direction);

}  // namespace shrapnel::game
