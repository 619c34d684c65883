// The plain data that entities are made of, and the events of the rules.
#pragma once

#include <cstdint>
#include <optional>

#include "game/usercmd.hpp"

namespace shrapnel::game {

// The number by which a player is known on the wire and in the roster. Unlike an EntityId it is small, the
// same on every machine, and lasts from one match to the next.
enum class ActorId : std::uint16_t {};

inline constexpr int max_players = 4096;

constexpr std::size_t index_of(ActorId id) {
    return static_cast<std::size_t>(id);
}

struct Actor {
    ActorId id{};
};

struct Body {
    Vec2 position;
    Vec2 velocity;

    bool operator==(const Body&) const = default;
};

struct Health {
    static constexpr std::uint8_t lives = 8;
    std::int32_t points = 0;
    std::uint8_t life = 0;    // Counts spawns modulo `lives`, so that a respawn is not taken for a move.
    std::int32_t shield = 0;  // Ticks of protection left; firing ends it.

    bool operator==(const Health&) const = default;
    bool alive() const { return points > 0; }
};

struct Gun {
    std::int32_t cooldown = 0;

    bool operator==(const Gun&) const = default;
};

struct Score {
    std::int32_t frags = 0;
    std::int32_t deaths = 0;

    bool operator==(const Score&) const = default;
};

struct Respawn {
    Tick at;
};

// A player fires at most once a tick.
struct ShotId {
    ActorId owner{};
    Tick fired;

    auto operator<=>(const ShotId&) const = default;
};

// It never changes in flight: its place follows from the tick.
struct Bullet {
    ShotId id;
    Point origin;
    Angle direction;
};

// What a bot remembers between ticks.
struct Brain {
    std::optional<ActorId> enemy;
    Tick seen_since;
    Tick next_plan;
    Vec2 waypoint;
    std::int32_t aim_error = 0;
    bool clockwise = false;
    bool in_sight = false;
};

struct Fired {
    Bullet bullet;
};

struct Hit {
    ShotId shot;
    ActorId victim{};
    Point position;
};

struct HitWall {
    Point position;
    Angle direction;
};

struct Killed {
    ActorId killer{};
    ActorId victim{};
};

}  // namespace shrapnel::game
