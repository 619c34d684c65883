// Plays a seat. It is outside the world and has only a player's input, so it needs no rolling back.
#pragma once

#include "engine/math/rng.hpp"
#include "game/ball/world.hpp"

namespace shrapnel::game::ball {

class Bot {
public:
    explicit Bot(std::uint64_t seed = 0) : rng_{seed} {}

    // Once a tick. A less skilled bot keeps to its last decision for longer, and aims worse.
    Input think(const World& world, const Pitch& pitch, std::size_t seat, Skill skill);

private:
    Controls attack(const World& world, const Pitch& pitch, std::size_t seat, Skill skill);

    Rng rng_;
    Controls controls_;
    std::int32_t wait_ = 0;
};

}  // namespace shrapnel::game::ball
