// What some enemies do besides attacking: see `Trick` in game/enemy_table.hpp.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// It runs after the bullets have flown, because it adds and moves fighters, which the tick's index would
// miss.
void perform_tricks(World& world, const Rules& rules);

}  // namespace shrapnel::game
