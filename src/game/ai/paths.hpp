// Pathfinding around walls.
#pragma once

#include "game/terrain/map.hpp"

namespace shrapnel::game {

// Whether a body of `radius` can move in a straight line from `from` to `to`.
bool can_walk(const Terrain& terrain, Vec2 from, Vec2 to, Fixed radius);

// Returns the next position to head for on the shortest path to `goal`. The search covers 48 tiles in each
// direction. If the goal is farther or unreachable, the path leads to the reachable tile nearest to it.
// Among paths of equal length, it prefers the side `neighbours[preferred % 4]`.
Vec2 next_waypoint(const Terrain& terrain, Vec2 from, Vec2 goal, Fixed radius, std::size_t preferred = 0);

}  // namespace shrapnel::game
