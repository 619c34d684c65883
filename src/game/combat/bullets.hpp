// Pellets in flight, each in the style of its weapon.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// A blade in mid-swing turns hostile bullets into its owner's ricochets.
void deflect_bullets(World& world, const Rules& rules);
void fly_bullets(World& world, const Rules& rules);

// How far along the way from `from` to `to` a pellet comes closest to the target, if it touches. It works
// relative to the target, so that both are moving as they were on the screen.
std::optional<Fixed> touch(Vec2 from, Vec2 to, Fixed radius, const Target& target);

}  // namespace shrapnel::game
