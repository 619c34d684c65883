// Plays for a client of a load test. The load is realistic because the bot sees only what its client has
// received, and acts only through the controls.
#pragma once

#include "client/client.hpp"
#include "client/rollback/rollback_load_bot.hpp"
#include "client/snapshot/snapshot_load_bot.hpp"

namespace shrapnel::client {

// One player for each netcode model. The match's ClientNetcode picks its own, and shows it the world.
struct LoadBotState {
    SnapshotLoadBot snapshots;
    RollbackLoadBot rollback;
};

class LoadBot {
public:
    explicit LoadBot(std::uint64_t seed) : state_{SnapshotLoadBot{seed}, RollbackLoadBot{seed}} {}

    // Returns the controls for the client's next tick, or nothing if that tick is not due yet.
    std::optional<game::Controls> think(Time now, const Client& client) {
        const ClientNetcode* netcode = client.netcode();
        if (!netcode || client.match_time(now) < netcode->next_tick()) return std::nullopt;
        return netcode->load_bot_controls(state_);
    }

private:
    LoadBotState state_;
};

}  // namespace shrapnel::client
