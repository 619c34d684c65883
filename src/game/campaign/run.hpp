// What goes on from one of the campaign's levels to the next. Each level is played in a new World.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// What a player takes through the exit.
struct Loadout {
    Perks perks;
    Arsenal arsenal;
    std::int32_t health = 0;  // 0 for a player who was down.

    bool operator==(const Loadout&) const = default;
};

// Whether the last boss of the first loop has been beaten.
bool has_won(const Run& run);

// The run as it stands at the start of the next level.
Run next_level(const Run& run);

// Only the levels of the perks go on.
Perks perks_on_arrival(const Perks& perks);

// The life with which a player starts a level, somewhat healed and reloaded. `place` tells the players apart,
// so that they stand side by side. A loadout from another tuning is brought within the limits of this one.
SuspendedLife life_on_arrival(const Rules& rules, const Loadout& loadout, std::size_t place);

}  // namespace shrapnel::game
