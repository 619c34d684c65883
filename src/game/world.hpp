// All that changes during a round, as one copyable value. game/step.hpp advances it, and
// protocol/world_state.hpp serializes it.
#pragma once

#include <memory>

#include <optional>
#include <vector>

#include "engine/math/rng.hpp"
#include "engine/state/ecs.hpp"
#include "engine/state/event_queue.hpp"
#include "game/lag_compensation.hpp"
#include "game/progress.hpp"
#include "game/terrain/flow_field.hpp"
#include "game/tuning.hpp"

namespace shrapnel::game {

class Mode;

// All that does not change during a round.
struct Rules {
    std::shared_ptr<const Map> map;
    Tuning tuning;
    bool friendly_fire = false;
    // Null in a predicting client. Then nobody scores, respawns or wins, and no hitboxes are recorded.
    const Mode* mode = nullptr;

    bool can_hurt(Team attacker, Team victim) const {
        return !are_friends(attacker, victim) || (friendly_fire && attacker != Team::horde);
    }
};

struct Round {
    std::int32_t frag_limit = 0;  // 0 is none.
    std::optional<Tick> ends;
    Progress progress;
    std::vector<Kind> spawn_queue;  // The enemies still to come in this wave; the last is next.
    Tick next_spawn;

    // A round that is over with neither a winner nor a winning team is a draw.
    bool over = false;
    std::optional<ActorId> winner;
    Team winning_team = Team::none;
};

struct World {
    Tick tick;
    Rng rng;
    Registry<Actor, Usercmd, Body, Health, Arsenal, Roll, Perks, Spectator, Score, Stats, Respawn, Expires,
             Downed, SuspendedLife, Pickup, Prop, Bullet, EnemyAi, BotAi>
        entities;
    std::vector<EntityId> actors;  // By ActorId.
    std::uint32_t spawned = 0;     // How many ids `spawn_actor` has tried.
    std::vector<Cover> cover;      // For each of the map's objects.
    FlowSources flow_sources;
    LagCompensation lag_compensation;
    EventQueue<Fired, Hit, AttackCancelled, HitWall, Exploded, Killed>
        events;  // Those of the last three ticks.
    Round round;

    // Returns the default EntityId, which names nothing, if there is no such actor.
    EntityId entity_of(ActorId id) const {
        return index_of(id) < actors.size() ? actors[index_of(id)] : EntityId{};
    }

    // Null if there is no such actor, or it lacks the component.
    template <typename Component>
    const Component* find(ActorId id) const {
        return entities.find<Component>(entity_of(id));
    }

    // Calls `visit(entity, actor, body)` for each living player.
    template <typename Visit>
    void each_player(const Visit& visit) const {
        entities.each<Usercmd, Actor, Body, Health>(
            [&](EntityId entity, const Usercmd&, const Actor& actor, const Body& body, const Health& health) {
                if (health.alive()) visit(entity, actor, body);
            });
    }

    // Calls `visit(entity, actor, body)` for each living player and enemy.
    template <typename Visit>
    void each_fighter(const Visit& visit) const {
        each_player(visit);
        entities.each<EnemyAi, Actor, Body>([&](EntityId entity, const EnemyAi&, const Actor& actor,
                                                const Body& body) { visit(entity, actor, body); });
    }
};

inline Terrain terrain_for_bodies(const World& world, const Rules& rules) {
    return {*rules.map, world.cover, Cover::all};
}
inline Terrain terrain_for_shots(const World& world, const Rules& rules) {
    return {*rules.map, world.cover, Cover::shots};
}

// Enough for the largest waves of co-op and the campaign. Only a crowd of players has more.
inline constexpr std::size_t usual_max_entities = 2048;

// Reserves all that a usual round needs, so that its steps allocate nothing. Memory that is reserved and
// never used costs nothing.
void reserve_for_round(World& world);

// The actor starts with full health.
EntityId add_actor(World& world, const Actor& actor, Vec2 position);
// Adds an enemy or a dropped pickup under the next free id. Returns nothing if all ids are in use.
std::optional<EntityId> spawn_actor(World& world, Actor actor, Vec2 position);
// The player is a spectator until `set_team` gives them a team.
EntityId add_player(World& world, ActorId id);
// Removes the player's bullets too.
void remove_player(World& world, ActorId id);

}  // namespace shrapnel::game
