// Who plays for which team, and who is a spectator.
#pragma once

#include <functional>

#include "game/modes/mode.hpp"
#include "server/match/roster.hpp"
#include "server/settings.hpp"

namespace shrapnel::server {

// While it is off, only bots are moved, and a team may have up to half of the mode's places.
enum class Balancing : std::uint8_t { off, on };

inline Balancing balancing_of(const Settings& settings) {
    return *settings.team_balance && !*settings.lock_teams ? Balancing::on : Balancing::off;
}

// Gives a team to everyone who wants to play, for as long as `mode` has places. People come before bots, and
// those who have waited longest come first. Then it balances the teams by moving bots and, if that is not
// enough, people for whom `may_move` is true.
//
// If the mode is played in pairs, the odd one out becomes a spectator as soon as `may_move` allows it.
void arrange_teams(Roster& roster, const game::Mode& mode, Balancing balancing,
                   const std::function<bool(game::ActorId)>& may_move);

// Call this between two rounds, with the mode of the one that has ended. If that is played in pairs and has
// too few places, the people who have waited longest take the places of those who have played longest. Bots
// give up their places first.
void rotate_players(Roster& roster, const game::Mode& mode, Balancing balancing);

// Says why a person may not go to `team`, if they may not.
Result<> check_team_change(const Roster& roster, const game::Mode& mode, game::ActorId id, game::Team team,
                           Balancing balancing);

}  // namespace shrapnel::server
