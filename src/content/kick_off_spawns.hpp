// Completes a map that has goals but too few spawns for ball.
#pragma once

#include "game/terrain/map.hpp"

namespace shrapnel::content {

// Gives each team of a map with one red and one blue goal two spawns in different places, adding any that it
// lacks in the middle of its half. Returns how many were added. Clients work out the kick-off from the map's
// spawns, so unlike the extra spawns of other modes these must be in the bundle.
std::size_t add_kick_off_spawns(game::Map& map);

}  // namespace shrapnel::content
