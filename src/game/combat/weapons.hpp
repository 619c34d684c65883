// What a player does with the two weapons that they carry.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// Swaps and fires. An empty weapon gives way to the spare, and with that empty too, to a pistol.
void use_weapons(World& world, const Rules& rules);

constexpr bool is_loaded(const Tuning& tuning, const Gun& gun) {
    return gun.ammo > 0 || tuning.weapons[index_of(gun.weapon)].ammo == 0;
}

}  // namespace shrapnel::game
