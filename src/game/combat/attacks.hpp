// From an attack to its pellets and their ways. A client draws other people's shots with these same
// functions.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// Any chance in it is seeded by the attack's id.
Bullet pellet_of(const Attack& attack, int pellet, const Tuning& tuning);

// Where a pellet is at the end of `tick`, if nothing has stopped it. It has flown one tick's way in its
// first.
Vec2 position_at(const Bullet& bullet, const Rules& rules, Tick tick);

// Puts an attack into the world and announces it.
void launch(World& world, const Rules& rules, const Attack& attack, const Actor& credit,
            std::int32_t damage_percent = 100);

// Whether a swing from `origin` reaches something of `radius` at `place`.
bool in_swing(const WeaponTuning& weapon, Vec2 origin, Angle direction, Vec2 place, Fixed radius);

}  // namespace shrapnel::game
