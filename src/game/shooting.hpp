// Guns, bullets and damage.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

void fire_guns(World& world, const Rules& rules);
void fly_bullets(World& world, const Rules& rules);
void record_history(World& world);

// Where a bullet is at the end of `tick`, walls aside. It has flown one tick's way in the tick it is fired.
Vec2 bullet_position(const Bullet& bullet, const WeaponTuning& weapon, Tick tick);

}  // namespace shrapnel::game
