// Decides whether a MatchState from another machine is safe to run. Reading one checks only that each field
// is in the range of its encoding.
#pragma once

#include "server/match/match_state.hpp"

namespace shrapnel::server {

// If this passes, a Match that is made of the two can be played, sent to clients, ended and saved again with
// no crash, failed assertion or overflow. Otherwise it names the first fault that it found. Every state that
// play produces passes at the end of a frame, with or without its bullets, hitboxes and events.
//
// It cannot tell whether the state is true: a sender may still have made up a score, or who the host is.
Result<> check_state(const MatchState& state, const content::Level& level);

}  // namespace shrapnel::server
