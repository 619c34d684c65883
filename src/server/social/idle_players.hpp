// Players who have left their controls. They go to the spectators until they act again, and the one who has
// been away longest is kicked when the server is full.
//
// Only time in which a player could act is counted: not the room, a pause, the results, a download or a wait
// for a place. The host is never idle, and moderators and admins are not kicked.
#pragma once

#include "server/social/moderation.hpp"

namespace shrapnel::server {

class IdlePlayers {
public:
    struct Parts {
        Context& context;
        const SessionTable& sessions;
        const Match& match;
        const Roles& roles;
        Moderation& moderation;
    };

    explicit IdlePlayers(const Parts& parts) : parts_{parts} {}

    // Call in each frame that has ticks.
    void update();

private:
    Duration idle_after() const;
    void count_inactivity(Session& session, Duration passed) const;
    void make_room();

    Parts parts_;
};

}  // namespace shrapnel::server
