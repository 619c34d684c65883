// The part of a match that only the rollback model has: the confirmed ball world, and who sits where.
#pragma once

#include "game/ball/bot.hpp"
#include "protocol/rollback.hpp"
#include "protocol/world_state.hpp"

namespace shrapnel::server {

struct RollbackState {
    game::ball::World world;
    protocol::BallSeats seats;
    std::array<game::ball::Bot, game::ball::seats> bots;  // One for each seat, used while a bot sits there.
    std::int32_t ticks_without_opponent = 0;

    bool is_seated(game::ActorId id) const { return std::ranges::count(seats, id) > 0; }
    // Part of `check_state`. `players` is the world that keeps the scores, and must have passed its own
    // check.
    Result<> check(const game::World& players, const game::Map& map) const;

    void serialize(auto& stream) {
        using protocol::world_state::fields;
        protocol::BallState coded{world};
        coded.serialize(stream);
        stream.store(world, coded.world);
        fields(stream, seats, ticks_without_opponent);
        for (game::ball::Bot& bot : bots)
            bot.serialize(stream, [&](game::Controls& controls) { fields(stream, controls); });
    }
};

}  // namespace shrapnel::server
