// Tells each client its role and what it may vote for, so that its screens offer just that.
#pragma once

#include "server/match/voting.hpp"

namespace shrapnel::server {

class PermissionsReplicator {
public:
    PermissionsReplicator(const Context& context, const SessionTable& sessions, const Roles& roles,
                          const Voting& voting)
        : context_{context}, sessions_{sessions}, roles_{roles}, voting_{voting} {}

    // Call when the settings or the maps have changed.
    void invalidate() { sent_for_.reset(); }
    // Call once a frame.
    void update();

private:
    const Context& context_;
    const SessionTable& sessions_;
    const Roles& roles_;
    const Voting& voting_;
    // The number of sessions ever added, and the roles' revision.
    std::optional<std::pair<std::uint64_t, std::uint64_t>> sent_for_;
};

}  // namespace shrapnel::server
