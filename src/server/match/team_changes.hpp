// A player's request to play, to spectate, or to join a team.
#pragma once

#include "server/connections/session.hpp"

namespace shrapnel::server {

// Changes the player's entry in the roster, or tells them why not. The world follows in the same frame.
void change_team(Time now, const Match& match, Session& session, const protocol::TeamChoice& choice);

}  // namespace shrapnel::server
