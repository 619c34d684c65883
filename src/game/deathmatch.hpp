// Everyone against everyone: frags, respawns and the end of a round.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// Brings a player to life with a shield, at the spawn that is safest from the others.
void spawn(World& world, const Rules& rules, EntityId player);

void score_kills(World& world, const Rules& rules);
void respawn_players(World& world, const Rules& rules);
// The most frags win, then the fewest deaths; if that does not settle it, it is a draw.
void end_round(World& world);

constexpr bool ranks_above(const Score& a, const Score& b) {
    return a.frags != b.frags ? a.frags > b.frags : a.deaths < b.deaths;
}

}  // namespace shrapnel::game
