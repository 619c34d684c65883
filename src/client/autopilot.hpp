// Plays for a swarm client, as a fair load: it sees only the scene and has only the controls.
#pragma once

#include "client/scene.hpp"
#include "engine/math/rng.hpp"

namespace shrapnel::client {

// It changes direction about four times a second, keeps turning toward the nearest foe, and holds fire.
class Autopilot {
public:
    explicit Autopilot(std::uint64_t seed) : rng_{seed} {}

    game::Controls think(const Scene& scene);

private:
    Rng rng_;
    game::Controls controls_{.fire = true};
    Tick next_turn_;
    Tick last_tick_;
};

}  // namespace shrapnel::client
