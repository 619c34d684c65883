// The load bot for a ball match. It plays as the server's bots do, but from the predicted world.
#pragma once

#include <optional>

#include "game/ball/bot.hpp"

namespace shrapnel::client {

class RollbackLoadBot {
public:
    explicit RollbackLoadBot(std::uint64_t seed) : bot_{seed} {}

    // A spectator has no seat, and presses nothing.
    game::Controls think(const game::ball::World& world, const game::ball::Pitch& pitch,
                         std::optional<std::size_t> seat) {
        if (!seat) return {};
        return bot_.think(world, pitch, *seat, game::Skill::normal).controls();
    }

private:
    game::ball::Bot bot_;
};

}  // namespace shrapnel::client
