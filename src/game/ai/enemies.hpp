// The enemies. Each hunts the nearest player, stops to announce an attack, and then strikes as
// announced.
#pragma once

#include "game/world_index.hpp"

namespace shrapnel::game {

inline constexpr std::int32_t max_enemy_health = 1 << 24;

// Returns nothing if all ids are in use.
std::optional<EntityId> add_enemy(World& world, const Rules& rules, Kind kind, Vec2 position,
                                  std::int32_t health_percent = 100);
void drive_enemies(World& world, const Rules& rules, WorldIndex& index);
// Cancels the attacks that killed enemies had announced, and leaves their wrecks for a second.
void clean_up_killed_enemies(World& world, const Rules& rules);

}  // namespace shrapnel::game
