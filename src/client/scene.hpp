// What there is to draw and to hear. It is made afresh for each picture and only ever read.
#pragma once

#include <optional>
#include <vector>

#include "engine/io/devices.hpp"
#include "game/components.hpp"
#include "protocol/limits.hpp"  // A screen must keep to the view that it states.

namespace shrapnel::client {

// To the own player. Props and pickups are neither friend nor foe, and count as foes.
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
    bool open = false;  // Of a door.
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

// The ball, and how its match stands. The score and the goal are confirmed; the rest is predicted.
struct SceneBall {
    Vec2f position;
    Vec2f velocity;
    std::array<std::int32_t, 2> score{};  // Red's and blue's.
    std::optional<std::int32_t> ticks_left;
    std::int32_t countdown_ticks = 0;
    bool waiting = false;  // For both sides to be manned.
    bool golden = false;
    game::Team scored = game::Team::none;  // Just now.
    std::optional<game::ActorId> scorer;   // Nobody for an own goal.
};

struct Scene {
    Tick tick;            // The newest predicted one. The own player is drawn
    double fraction = 0;  // this far on the way to it from the tick before.
    SceneActor own;       // Of kind spectator while watching, and then at the place to look at.
    std::int32_t health_points = 0;
    std::int32_t respawn_ticks = 0;
    game::Arsenal arsenal;
    game::Perks perks;
    float roll_readiness = 1;
    std::optional<game::ActorId> following;
    std::vector<SceneActor> others;  // Enemies, props and pickups too.
    std::vector<SceneBullet> bullets;
    std::vector<SceneWarning> warnings;
    std::optional<SceneBall> ball;
    bool interrupted = false;  // No snapshot has come for a while.
};

// Something that happened. Each is given out once, however often its tick is replayed.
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
        death,          // For a prop, breaking; for a pickup, being taken.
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
        red_goal,  // For red.
        blue_goal,
    };

    Type type{};
    game::ActorId actor{};
    Vec2f position{};
    Angle direction{};
    game::Weapon weapon{};
    game::Kind kind{};
    float length = 0;  // Of a beam.
};

using Effects = std::vector<Effect>;

}  // namespace shrapnel::client
