// Makes a map of caves from a seed.
#pragma once

#include "game/terrain/map.hpp"

namespace shrapnel::game {

// Every open tile can be reached from every other, with all its props standing.
Map generate_caverns(std::uint32_t seed);

}  // namespace shrapnel::game
