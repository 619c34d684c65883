// Barrels, crates, doors and pickups.
#pragma once

#include "game/world_index.hpp"

namespace shrapnel::game {

// Puts the map's objects into a new world.
void spawn_map_objects(World& world, const Rules& rules);

void operate_doors(World& world, const Rules& rules, const WorldIndex& index);
// A broken barrel goes off after its fuse, and a crate may leave a pickup.
void break_props(World& world, const Rules& rules);
// Health and ammo are taken by any player who needs them. A weapon is taken at once by a player who has a
// free slot or carries the same weapon. Any other player must press `use`, and gives up the weapon that they
// hold.
void collect_pickups(World& world, const Rules& rules, const WorldIndex& index);
void restock_map_objects(World& world, const WorldIndex& index);

// With a chance of `percent`, drops a random pickup that stays for a while.
void maybe_drop(World& world, const Rules& rules, Vec2 place, std::int32_t percent);

// What an unbroken prop blocks. Only for a door does that depend on whether somebody is near.
constexpr Cover cover_of(Kind prop, bool somebody_near) {
    if (prop != Kind::door) return Cover::all;
    return somebody_near ? Cover::nothing : Cover::shots;
}

}  // namespace shrapnel::game
