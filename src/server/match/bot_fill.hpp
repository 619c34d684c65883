// Adds and removes bots, to keep to sv_bots and sv_bot_fill.
#pragma once

#include "server/social/roster_replicator.hpp"

namespace shrapnel::server {

// Call once a frame. Bots give way to people: they never take a place that a person could have.
void fill_with_bots(const Context& context, const SessionTable& sessions, Match& match,
                    RosterReplicator& roster_replicator);

}  // namespace shrapnel::server
