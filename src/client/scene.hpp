// What there is to draw and to hear. It is made afresh for each picture and only ever read.
#pragma once

#include <optional>
#include <vector>

#include "engine/devices.hpp"
#include "game/components.hpp"
#include "protocol/limits.hpp"  // A screen must keep to the view that it states.

namespace shrapnel::client {

struct SceneActor {
    game::ActorId id{};
    Vec2f position;
    Vec2f velocity;  // Pixels a tick.
    Angle aim;
    float health = 0;  // From 0, dead, to 1.
    bool shielded = false;
    bool own = false;

    bool alive() const { return health > 0; }
};

struct SceneBullet {
    Vec2f position;
    Angle direction;
    float travelled = 0;
    bool own = false;
};

struct Scene {
    Tick tick;            // The newest predicted one. The own player is drawn
    double fraction = 0;  // this far on the way to it from the tick before.
    SceneActor own;
    std::int32_t health_points = 0;
    std::int32_t respawn_ticks = 0;
    std::vector<SceneActor> others;
    std::vector<SceneBullet> bullets;
    bool interrupted = false;  // No snapshot has come for a while.
};

// Something that happened. Each is given out once, however often its tick is replayed.
struct Effect {
    enum class Kind : std::uint8_t {
        shot,
        wall_hit,
        body_hit,
        hit_confirmed,  // The server agrees that the own player hit `actor`.
        hurt,           // The own player was hit.
        death,
        spawn,
    };

    Kind kind{};
    game::ActorId actor{};
    Vec2f position;
    Angle direction;
};

using Effects = std::vector<Effect>;

}  // namespace shrapnel::client
