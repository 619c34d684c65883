// What co-op and the campaign share: one team whose players join beside each other, revive each other and
// take upgrades.
#pragma once

#include "game/world_index.hpp"

namespace shrapnel::game {

// Those who play, downed or not.
int players_in(const World& world);

// Spawns the player beside a living friend, if there is one.
void join_party(World& world, const Rules& rules, WorldIndex& index, EntityId player);

// Marks the players who have just died as downed, and revives those who have had a friend near for long
// enough.
void revive_downed_players(World& world, const Rules& rules);
void revive_everybody(World& world, const Rules& rules);

// Raises the perk by a level, and ends the player's choice.
void take_upgrade(World& world, const Rules& rules, EntityId player, Perk perk);

}  // namespace shrapnel::game
