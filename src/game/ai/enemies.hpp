// The horde: it hunts the nearest player, stops to wind up, and strikes where it said it would.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// Nothing if there is no id to spare.
std::optional<EntityId> add_enemy(World& world, const Rules& rules, Kind kind, Vec2 position,
                                  std::int32_t health_percent = 100);
void drive_enemies(World& world, const Rules& rules);
// Calls off what the dead had announced, and leaves their wrecks for a moment.
void bury_enemies(World& world, const Rules& rules);

}  // namespace shrapnel::game
