// Makes a map of caves from a seed.
#pragma once

#include "game/terrain/map.hpp"

namespace shrapnel::game {

// Every open tile is reachable from every other, even while all props are intact.
Map generate_caverns(std::uint32_t seed);

}  // namespace shrapnel::game
