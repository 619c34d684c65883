// All that is to be drawn and heard. A scene is built afresh for each frame, and the interface only reads
// it.
#pragma once

#include <optional>
#include <vector>

#include "client/rollback/rollback_scene.hpp"
#include "engine/io/devices.hpp"
#include "game/components.hpp"

namespace shrapnel::client {

// How an actor or a bullet relates to the own player. Props and pickups count as hostile.
enum class Relation : std::uint8_t { own, friendly, hostile };

struct SceneActor {
    game::ActorId id{};
    game::Kind kind{};
    Relation relation = Relation::hostile;
    Vec2f position;
    Vec2f velocity;  // Pixels a tick.
    Angle aim;
    game::Weapon weapon{};
    float health = 0;   // From 0 (dead, broken or taken) to 1.
    float revived = 0;  // From 0 to 1, while a friend helps them up.
    bool shielded = false;
    bool rolling = false;
    bool open = false;  // Only a door can be open.
    bool kicking = false;

    bool alive() const { return health > 0; }
};

struct SceneBullet {
    game::ShotId shot;
    std::uint8_t pellet = 0;
    game::Weapon weapon{};
    Relation relation = Relation::hostile;
    Vec2f position;
    Angle direction;
    float travelled = 0;
};

// An attack that is winding up.
struct SceneWarning {
    game::Attack attack;
    float seconds_left = 0;
};

struct Scene {
    Tick tick;            // The newest predicted tick.
    double fraction = 0;  // The own player is drawn this far from the previous tick to `tick`.
    SceneActor own;       // While spectating, this has the kind `spectator` and marks where to look.
    std::int32_t health_points = 0;
    std::int32_t respawn_ticks = 0;
    game::Arsenal arsenal;
    game::Perks perks;
    float roll_readiness = 1;
    std::optional<game::ActorId> following;
    std::optional<game::ActorId> watched;  // The friend whom the camera shows while the own player is down.
    std::vector<SceneActor> others;        // Includes enemies, props and pickups.
    std::vector<SceneBullet> bullets;
    std::vector<SceneWarning> warnings;
    RollbackScene rollback;
    bool aims_with_cursor = true;  // False where the mouse has no part in the controls.
    bool interrupted = false;      // The server has been silent for a while.
};

// Something that happened. Each effect is given out once, however often its tick is replayed.
struct Effect {
    enum class Type : std::uint8_t {
        wind_up,
        shot,
        wall_hit,
        body_hit,
        deflection,
        blast,
        hit_confirmed,  // The server agrees that the own player hit `actor`.
        hurt,           // The own player was hit, by something going in `direction`.
        death,          // Also a prop breaking, or a pickup being taken.
        spawn,
        revival,
        roll,
        empty,  // The own player's weapon ran dry.
        door,
        kick,
        thud,
        post,
        beep,
        whistle,
        red_goal,  // Red has scored.
        blue_goal,
    };

    Type type{};
    game::ActorId actor{};
    Vec2f position{};
    Angle direction{};
    game::Weapon weapon{};
    game::Kind kind{};
    float length = 0;  // Only a beam has a length.
};

using Effects = std::vector<Effect>;

}  // namespace shrapnel::client
