// Takes the players' upgrades, weapons and scores from one level of the campaign to the next. They travel as
// a SavedRun, so going on at once and going on another night are the same thing.
#pragma once

#include "content/saved_run.hpp"
#include "server/connections/session_table.hpp"
#include "server/match/match.hpp"

namespace shrapnel::server {

// The run at the start of the level after `finished`. It includes those who have left and may come back.
content::SavedRun gather_party(const game::Run& finished, const Match& match, const SessionTable& sessions);

// Whether the team fell in a fair fight: a person was among the fallen, and nobody who was still standing had
// left. Otherwise the level is played again, so that a lost connection or a team of bots never ends a run.
bool is_run_lost(const Match& match, const SessionTable& sessions);

bool has_member_here(const content::SavedRun& saved, const SessionTable& sessions);

// Call just after the match has begun. People are known by their keys, and bots take the bots' shares in
// order.
void hand_out_loadouts(Time now, const content::SavedRun& saved, Match& match, const SessionTable& sessions);

}  // namespace shrapnel::server
