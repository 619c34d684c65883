// Where a bot goes in capture the flag.
#pragma once

#include "game/modes/mode.hpp"

namespace shrapnel::game {

// Every third bot of a team defends, from the second on, and the rest attack. A carrier runs home, attackers
// escort a friend who carries, and whoever can be spared goes after their own flag when it is away.
BotGoal flag_goal(const World& world, const Rules& rules, const FlagGame& game, EntityId bot);

// The map must have a stand for the team.
Point flag_stand(const Map& map, Team team);

}  // namespace shrapnel::game
