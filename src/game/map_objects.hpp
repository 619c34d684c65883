// Barrels, crates, doors and pickups.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// Puts the map's things into a new world.
void spawn_map_objects(World& world, const Rules& rules);

void operate_doors(World& world, const Rules& rules);
// A broken barrel goes off after its fuse, and a crate may leave a pickup.
void break_props(World& world, const Rules& rules);
// Health and ammo are taken by whoever needs them. So is a weapon by somebody with a free hand or the same
// one; anyone else must press `use`, and gives up the one they hold.
void collect_pickups(World& world, const Rules& rules);
void restock_map_objects(World& world);

// Leaves some pickup there for a while, with that chance.
void maybe_drop(World& world, const Rules& rules, Vec2 place, std::int32_t percent);

// What a prop that is not broken keeps out, with somebody near it or not.
constexpr Cover cover_of(Kind prop, bool somebody_near) {
    if (prop != Kind::door) return Cover::all;
    return somebody_near ? Cover::nothing : Cover::shots;
}

}  // namespace shrapnel::game
