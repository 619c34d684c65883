// The server's check on lag compensation: how far into the past a client's shot may reach.
//
// Each usercmd claims a ViewTime, and in that tick the player's bullets are tested against the targets of
// that moment (game/lag_compensation.hpp). If any claim were believed, a cheat could pick the moment at which
// its target stood in the open. So the server works out how old that client's view should be, and allows only
// claims that are near it.
#pragma once

#include "engine/measure/jitter.hpp"
#include "game/lag_compensation.hpp"
#include "net/connection/connection.hpp"

namespace shrapnel::server {

// How far a client's view should lie behind the tick that its usercmd is run in. `earliness` measures how
// long before their ticks its usercmds arrive.
Duration estimate_view_age(const net::LinkStats& link, const JitterMeter& earliness);

// Returns the view that a shot in `tick` may use. That is the claimed one if its age is within 100 ms of
// `estimated_age` and at most `max_rewind`. Otherwise it is the nearest view that is. Returns nothing if
// `max_rewind` is zero or `history` does not reach that far. The shot is then tested against the present.
std::optional<game::ViewTime> clamp_rewind(const std::optional<game::ViewTime>& claimed, Tick tick,
                                           Duration estimated_age, Duration max_rewind,
                                           const game::LagCompensation& history);

}  // namespace shrapnel::server
