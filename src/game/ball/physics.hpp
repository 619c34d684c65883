// Moves the ball and the players as circles among walls, posts and each other.
#pragma once

#include "game/ball/world.hpp"

namespace shrapnel::game::ball {

// One tick's way, in strides too short to pass through anything. Returns the side whose goal the ball was
// wholly inside on the way, if any.
std::optional<std::size_t> move_bodies(World& world, const Pitch& pitch);

}  // namespace shrapnel::game::ball
