// Passes a player's ping on to those who would get their team chat.
#pragma once

#include "server/social/roster_replicator.hpp"

namespace shrapnel::server {

class Pings {
public:
    struct Parts {
        const Context& context;
        const SessionTable& sessions;
        const Match& match;
        const Mutes& mutes;
        RosterReplicator& roster_replicator;
    };

    explicit Pings(const Parts& parts) : parts_{parts} {}

    // A ping over a limit, or from a muted player, is dropped. In a crowd it goes only to those near it.
    void receive(Session& sender, const protocol::MarkPlace& mark);

private:
    bool is_for(Session& session, const Session& sender, Point place) const;

    Parts parts_;
    RateLimit limit_{20, frame_duration};  // For all senders together, since each ping visits every session.
};

}  // namespace shrapnel::server
