// What a player does with the two weapons that they carry.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// Swaps and fires. Firing an empty weapon switches to the spare, or to a pistol if the spare is empty too.
void use_weapons(World& world, const Rules& rules);

constexpr bool is_loaded(const Tuning& tuning, const Gun& gun) {
    return gun.ammo > 0 || tuning.weapons[index_of(gun.weapon)].ammo == 0;
}

}  // namespace shrapnel::game
