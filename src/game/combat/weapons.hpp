// What a player does with the two weapons that they carry.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// Swaps and fires, and sets off the blast at the end of a roll. A downed player has only the sidearm.
// Firing an empty weapon switches to the spare, or to a pistol if the spare is empty too.
void use_weapons(World& world, const Rules& rules);

// Adds `percent` of what the gun holds. Returns whether it had space for more.
bool reload(const Tuning& tuning, Gun& gun, std::int32_t percent);
// Does that for both guns.
bool reload(const Tuning& tuning, Arsenal& arsenal, std::int32_t percent);

constexpr bool is_loaded(const Tuning& tuning, const Gun& gun) {
    return gun.ammo > 0 || tuning.weapons[index_of(gun.weapon)].ammo == 0;
}

}  // namespace shrapnel::game
