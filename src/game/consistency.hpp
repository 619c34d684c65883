// Checks that the parts of a World agree with each other, with the map and with the tuning.
//
// The rules take that for granted: they fetch an actor's components without asking whether it has them, and
// add to numbers without asking whether they overflow. So a world that was read from another machine must
// pass here before it is stepped or sent. Every world that play produces passes at the end of a frame.
//
// Each enum, and each number of the tuning, must already be in its range, as it is after reading.
#pragma once

#include "engine/result.hpp"
#include "game/modes/mode_table.hpp"
#include "game/world.hpp"

namespace shrapnel::game {

// Sixteen for each player of a full server. The game's own tuning needs about half as many.
inline constexpr std::int64_t max_restored_bullets = 16 * std::int64_t{max_players};
// The most that a counter may hold, such as a score. It leaves room to count on for months.
inline constexpr std::int64_t max_restored_count = 1 << 30;

enum class WorldUse : std::uint8_t {
    stepped,  // `step` runs it, and it has the map's objects.
    scores,   // Play happens elsewhere. It holds only the players and the round.
};

// Fails with the first fault found, such as "a shield is 700, but must be from 0 to 90".
Result<> check_world(const World& world, const Rules& rules, ModeId mode, WorldUse use);

// Checks what a player who is not in `world` would bring back into it.
Result<> check_absent_player(const World& world, const Rules& rules, ModeId mode, const Score& score,
                             const Stats& stats, const Perks& perks,
                             const std::optional<SuspendedLife>& life);

}  // namespace shrapnel::game
