// Who plays for which team, and who watches.
#pragma once

#include <functional>

#include "game/modes/mode.hpp"
#include "server/roster.hpp"

namespace shrapnel::server {

// Gives everyone who wants to play a team of `mode` as far as it has room, people before bots, and evens the
// teams out: by moving bots, and failing that people for whom `may_move` is true.
// Where the mode is played in pairs, the same holds for making the odd one out watch.
void arrange_sides(Roster& roster, const game::Mode& mode,
                   const std::function<bool(game::ActorId)>& may_move);

// Why a person may not go to `team`, if they may not.
Result<> check_team_change(const Roster& roster, const game::Mode& mode, game::ActorId id, game::Team team);

}  // namespace shrapnel::server
