// Ball physics: the ball and the players are circles that collide with walls, goal posts and each other. All
// arithmetic is in integers, because rollback needs every machine to compute the same result.
#pragma once

#include "game/ball/world.hpp"

namespace shrapnel::game::ball {

// Moves all bodies by one tick. Returns the side whose goal the ball was entirely inside during it, if any.
std::optional<std::size_t> move_bodies(World& world, const Pitch& pitch);

}  // namespace shrapnel::game::ball
