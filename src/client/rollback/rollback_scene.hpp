// The part of a scene that only a rollback match has.
#pragma once

#include <array>
#include <optional>

#include "engine/io/devices.hpp"
#include "game/components.hpp"

namespace shrapnel::client {

// The ball, and how its match stands. The score and the goal are confirmed; the rest is predicted.
struct SceneBall {
    Vec2f position;
    Vec2f velocity;
    std::array<std::int32_t, 2> score{};  // Red's and blue's.
    std::optional<std::int32_t> ticks_left;
    std::int32_t countdown_ticks = 0;
    bool waiting = false;  // The match waits until both teams have a player.
    // Time has run out on a tie, so the next goal wins.
    bool golden = false;
    game::Team scored = game::Team::none;  // The team whose goal is being celebrated.
    std::optional<game::ActorId> scorer;   // Empty for an own goal.
};

struct RollbackScene {
    std::optional<SceneBall> ball;  // Empty in every other mode.
};

}  // namespace shrapnel::client
