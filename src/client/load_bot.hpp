// Plays for a swarm client, as a fair load: it sees only what the client is told, and has only the controls.
#pragma once

#include "client/client.hpp"
#include "game/ball/bot.hpp"

namespace shrapnel::client {

// It changes direction about four times a second, keeps turning toward the nearest foe, and holds fire. In
// ball it plays as a bot does.
class LoadBot {
public:
    explicit LoadBot(std::uint64_t seed) : rng_{seed}, bot_{seed} {}

    // The controls, if the client's next tick is due.
    std::optional<game::Controls> think(Time now, const Client& client);

private:
    void fight(const SnapshotClient& play);

    Rng rng_;
    game::ball::Bot bot_;
    game::Controls controls_{.fire = true};
    Tick next_turn_;
    Tick last_tick_;
    std::optional<game::ActorId> foe_;
};

}  // namespace shrapnel::client
