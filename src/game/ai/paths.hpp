// Finding a way round walls.
#pragma once

#include "game/terrain/map.hpp"

namespace shrapnel::game {

// Whether a body of `radius` can go straight from one place to the other.
bool can_walk(const Terrain& terrain, Vec2 from, Vec2 to, Fixed radius);

// The place to head for next on the shortest way to `goal`. The search reaches 48 tiles each way; for a
// goal beyond that, or cut off, it leads to the nearest place that can be reached.
Vec2 next_waypoint(const Terrain& terrain, Vec2 from, Vec2 goal, Fixed radius);

}  // namespace shrapnel::game
