// Follows all that happens on a server, as a recorder does. It is called within the frame, and must not wait.
#pragma once

#include "protocol/messages.hpp"
#include "server/match.hpp"

namespace shrapnel::server {

class MatchObserver {
public:
    virtual ~MatchObserver() = default;

    // What everyone is told, starting with what a newcomer would be.
    virtual void hear(Time now, const protocol::ServerMessage& message) = 0;
    // After each frame, and in ball after each tick. `due` is when that was meant to be.
    virtual void see(Time due, const Match& match) = 0;
};

}  // namespace shrapnel::server
