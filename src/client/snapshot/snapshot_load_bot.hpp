// The load bot for the shooting modes. It changes direction about four times a second, keeps turning toward
// the nearest foe, and holds the trigger down.
#pragma once

#include <optional>

#include "client/snapshot/prediction.hpp"
#include "client/time_sync.hpp"
#include "engine/math/rng.hpp"

namespace shrapnel::client {

class SnapshotLoadBot {
public:
    explicit SnapshotLoadBot(std::uint64_t seed) : rng_{seed} {}

    game::Controls think(const Predictor& predictor, const SnapshotBuffer& snapshots,
                         const TimeSync& time_sync, game::Team team);

private:
    Rng rng_;
    game::Controls controls_{.fire = true};
    Tick next_turn_;
    Tick last_tick_;
    std::optional<game::ActorId> foe_;
};

}  // namespace shrapnel::client
