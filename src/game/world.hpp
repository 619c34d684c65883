// All that changes during a match, as one copyable value, and the step that changes it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/ecs.hpp"
#include "engine/event_queue.hpp"
#include "engine/rng.hpp"
#include "game/hit_history.hpp"
#include "game/map.hpp"
#include "game/tuning.hpp"

namespace shrapnel::game {

// All that does not change during a match.
struct Rules {
    std::shared_ptr<const Map> map;
    Tuning tuning;
};

struct Round {
    std::int32_t frag_limit = 0;  // 0 is none.
    std::optional<Tick> ends;
    bool over = false;
    std::optional<ActorId> winner;  // None, once it is over, is a draw.
};

struct World {
    Tick tick;
    Rng rng;
    Registry<Actor, Usercmd, Body, Health, Gun, Score, Respawn, Bullet, Brain> entities;
    std::vector<EntityId> actors;  // By ActorId.
    HitHistory history;
    EventQueue<Fired, Hit, HitWall, Killed> events;  // Of the last frame's worth of ticks.
    Round round;

    // The default id if there is no such actor.
    EntityId entity_of(ActorId id) const {
        return index_of(id) < actors.size() ? actors[index_of(id)] : EntityId{};
    }
};

// A player who is not yet alive; `spawn` brings them in.
EntityId add_player(World& world, ActorId id);
// Takes their bullets too.
void remove_player(World& world, ActorId id);

// Advances one tick, in which each player does what their Usercmd component says. The server and a
// predicting client call this same function; a client's world simply holds no one but its own player.
void step(World& world, const Rules& rules);

}  // namespace shrapnel::game
