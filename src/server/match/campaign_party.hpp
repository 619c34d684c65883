// Takes the players' upgrades, weapons and scores from one level of the campaign to the next. They travel as
// a SavedRun, so going on at once and going on another night are the same thing.
#pragma once

#include "content/saved_run.hpp"
#include "server/connections/session_table.hpp"
#include "server/match/match.hpp"

namespace shrapnel::server {

// The run at the start of the level after `finished`. It includes those who have left and may come back.
content::SavedRun gather_party(const game::Run& finished, const Match& match, const SessionTable& sessions);

// Call just after the match has begun. People are known by their keys, and bots take the bots' shares in
// order.
void hand_out_loadouts(Time now, const content::SavedRun& saved, Match& match, const SessionTable& sessions);

}  // namespace shrapnel::server
