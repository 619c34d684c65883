// Tells clients who has returned a flag. They work out ctf's other events from the flags themselves.
#pragma once

#include "server/social/roster_replicator.hpp"

namespace shrapnel::server {

class FlagReturns {
public:
    FlagReturns(const SessionTable& sessions, const Match& match, RosterReplicator& roster_replicator)
        : sessions_{sessions}, match_{match}, roster_replicator_{roster_replicator} {}

    // Call after each frame's ticks, before the progress is sent.
    void update();

private:
    std::optional<game::ActorId> find_returner(game::Team team, Point place) const;

    const SessionTable& sessions_;
    const Match& match_;
    RosterReplicator& roster_replicator_;
    std::optional<game::FlagGame> before_;
    protocol::MatchId match_before_ = 0;
};

}  // namespace shrapnel::server
