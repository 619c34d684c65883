// Pellets in flight, each in the style of its weapon.
#pragma once

#include "game/world_index.hpp"

namespace shrapnel::game {

void fly_bullets(World& world, const Rules& rules, const WorldIndex& index);

// If a pellet that moves from `from` to `to` touches the target, returns how far it has flown when it is
// closest. The test uses their relative motion, so both move during the tick as they did on the screen.
std::optional<Fixed> touch(Vec2 from, Vec2 to, Fixed radius, const Target& target);

}  // namespace shrapnel::game
