// A bot for one seat of a ball match. It lives outside the world and only makes inputs, as a player does, so
// it is never rolled back.
#pragma once

#include "engine/math/rng.hpp"
#include "game/ball/world.hpp"

namespace shrapnel::game::ball {

class Bot {
public:
    Bot() = default;
    explicit Bot(std::uint64_t seed) : rng_{seed} {}

    // Call once a tick. A less skilled bot keeps to its last decision for longer, and aims worse.
    Input think(const World& world, const Pitch& pitch, std::size_t seat, Skill skill);

    void serialize(auto& stream, const auto& controls_field) {
        rng_.serialize(stream);
        controls_field(controls_);
        stream.signed_small(wait_, 4, ticks_per_second);
    }

private:
    Controls attack(const World& world, const Pitch& pitch, std::size_t seat, Skill skill);

    Rng rng_;
    Controls controls_;
    std::int32_t wait_ = 0;
};

}  // namespace shrapnel::game::ball
