// How the campaign's enemies grow with its difficulty, its depth and the size of the party.
#pragma once

#include "game/progress.hpp"
#include "game/tuning.hpp"

namespace shrapnel::game {

// No loop multiplies the enemies' damage or health by more than this.
inline constexpr std::int32_t max_loop_percent = 800;

std::int32_t enemy_damage_percent(const Tuning& tuning, const Run& run);
std::int32_t enemy_health_percent(const Tuning& tuning, const Run& run, Kind kind);
// What the enemies of the level may cost, without its boss.
std::int32_t enemy_budget(const Tuning& tuning, const Run& run);

}  // namespace shrapnel::game
