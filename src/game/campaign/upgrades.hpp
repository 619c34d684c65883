// The upgrades that each player picks between two levels.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// Offers three upgrades to each player who has fewer than `due`, and takes their choices. So somebody who
// joins a run late catches up. With `hurry`, the first upgrade on offer is taken for them. Returns how many
// players are still choosing.
std::int32_t offer_upgrades(World& world, const Rules& rules, std::int32_t due, bool hurry);

}  // namespace shrapnel::game
