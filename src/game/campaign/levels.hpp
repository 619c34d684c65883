// Makes the campaign's maps. Each area has a layout of its own: open yards, winding caves, or square rooms.
#pragma once

#include "game/terrain/map.hpp"

namespace shrapnel::game {

// The map depends on nothing but the two numbers. It has a start, chests, and an exit in the room that is
// farthest from the start. Every open tile is reachable from every other, even while all props are intact.
Map generate_campaign_map(std::int32_t seed, std::int32_t level);

}  // namespace shrapnel::game
