// Tells clients who killed whom. It also counts the shots and the kills.
#pragma once

#include "server/social/roster_replicator.hpp"

namespace shrapnel::server {

class KillFeed {
public:
    KillFeed(Context& context, Broadcaster& broadcaster, RosterReplicator& roster_replicator)
        : context_{context}, broadcaster_{broadcaster}, roster_replicator_{roster_replicator} {
        kills_.reserve(RosterTable::max_uncrowded);
    }

    // Gathers the deaths of players in the frame that `world` has just finished.
    void update(const game::World& world);
    // In a crowd, a client gets its own kills and deaths, and of the others only a few that were in view.
    void send(Session& session) const;

private:
    struct PlacedKill {
        protocol::Kill kill;
        Point position;
    };

    bool is_for(Session& session, const PlacedKill& placed) const;

    Context& context_;
    Broadcaster& broadcaster_;
    RosterReplicator& roster_replicator_;
    std::vector<PlacedKill> kills_;
};

}  // namespace shrapnel::server
