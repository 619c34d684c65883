// Follows all that happens on a server, as a demo recorder does. It is called within the frame, and must not
// wait.
#pragma once

#include "server/match/match.hpp"

namespace shrapnel::server {

class MatchObserver {
public:
    virtual ~MatchObserver() = default;

    // Gets every message that goes to all players, starting with those that a newcomer would get.
    virtual void on_message(Time now, const protocol::ServerMessage& message) = 0;
    // Is called after each frame, and after each tick that is stepped between frames. `due` is the time for
    // which that step was scheduled.
    virtual void on_step(Time due, const Match& match) = 0;
};

}  // namespace shrapnel::server
