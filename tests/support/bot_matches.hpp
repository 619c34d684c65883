// Whole matches between bots, played by the rules alone. The balance tests and bench/balance.cpp share them.
#pragma once

#include <map>
#include <string>

#include "game/campaign/areas.hpp"
#include "game/campaign/run.hpp"

namespace shrapnel::test {

inline constexpr std::array<const char*, 5> arenas{"yard", "frost", "reactor", "temple", "rooftops"};
inline constexpr std::array<const char*, 2> flag_maps{"bastion", "canals"};

const game::Tuning& shipped_tuning();

struct BotRun {
    std::int32_t seed = 1;
    game::Skill difficulty = game::Skill::normal;
    int bots = 2;
    std::int32_t first_level = 0;
    std::int32_t last_level = game::levels_per_loop - 1;  // The run stops once this one is finished.
    bool immortal = false;                                // They are healed in every tick.
};

struct RunOutcome {
    // No level takes this long unless the bots cannot get on.
    static constexpr int stuck_after_seconds = 600;

    game::Run run;  // As it was in the last tick.
    bool finished = false;
    bool stuck = false;
    int longest_level_seconds = 0;
};

// The bots have normal skill, and take whichever upgrade chance gives them.
RunOutcome play_run(const BotRun& setup);

// The kills of each weapon in a deathmatch of six bots. A ricochet counts for the blade, and a barrel as
// "fuel".
std::map<game::Weapon, int> play_deathmatch(const std::string& map, std::uint64_t seed, int minutes);

struct FlagOutcome {
    std::array<std::int32_t, 2> captures{};
    game::Team winner{};  // None if even a long overtime did not decide it.
    int seconds = 0;
};

// To three captures or for ten minutes, as a server plays by default.
FlagOutcome play_flags(const std::string& map, std::uint64_t seed, int bots = 6);

}  // namespace shrapnel::test
