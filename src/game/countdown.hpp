// Holds a world still for a while, although its ticks go on counting. Clients keep their clocks that way.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

inline constexpr Duration max_countdown = 10s;

// Removes every attack that is under way or announced. A client that has just connected would not see them.
void remove_attacks(World& world);
// Stops everybody where they stand, and moves everything that is due `ticks` into the future.
void prepare_countdown(World& world, std::int64_t ticks);

}  // namespace shrapnel::game
