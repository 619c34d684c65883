// How players run and roll, and how spectators get about.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

void move_players(World& world, const Rules& rules);
// A click follows the next player. A movement key stops following, and flies the camera through walls.
void move_spectators(World& world, const Rules& rules);

// The velocity that the movement keys ask for, at `speed`.
Vec2 wished_velocity(const Controls& controls, Fixed speed);
// Sets the movement keys that come nearest to `direction`.
void steer(Controls& controls, Angle direction);

}  // namespace shrapnel::game
