// All that changes during a match, as one copyable value, and the step that changes it.
#pragma once

#include <memory>

#include <optional>
#include <vector>
#include "engine/measure/frame_timer.hpp"

#include "engine/math/rng.hpp"
#include "engine/state/ecs.hpp"
#include "engine/state/event_queue.hpp"
#include "game/lag_compensation.hpp"
#include "game/spatial_index.hpp"
#include "game/terrain/flow_field.hpp"
#include "game/tuning.hpp"

namespace shrapnel::game {

class Mode;

// All that does not change during a match.
struct Rules {
    std::shared_ptr<const Map> map;
    Tuning tuning;
    bool friendly_fire = false;
    const Mode* mode = nullptr;  // Without one nobody scores, returns or wins, and no history is kept.

    bool can_hurt(Team attacker, Team victim) const {
        return !are_friends(attacker, victim) || (friendly_fire && attacker != Team::horde);
    }
};

// How a round stands, as far as players are shown it.
struct Progress {
    std::array<std::int32_t, 2> team_frags{};  // Red's and blue's.
    std::int32_t wave = 0;
    std::int32_t enemies = 0;         // Of this wave, alive or yet to come.
    std::optional<Tick> next_wave{};  // Set between waves.
    std::array<Perk, 3> offer{};

    bool operator==(const Progress&) const = default;
};

struct Round {
    std::int32_t frag_limit = 0;  // 0 is none.
    std::optional<Tick> ends;
    Progress progress;
    std::vector<Kind> coming;  // The rest of the wave, the next last.
    Tick next_spawn;

    // With neither kind of winner it is a draw.
    bool over = false;
    std::optional<ActorId> winner;
    Team winning_team = Team::none;
};

struct World {
    Tick tick;
    Rng rng;
    Registry<Actor, Usercmd, Body, Health, Arsenal, Roll, Perks, Spectator, Score, Respawn, Expires, Downed,
             Pickup, Prop, Bullet, EnemyAi, BotAi>
        entities;
    std::vector<EntityId> actors;  // By ActorId.
    std::uint32_t spawned = 0;
    std::vector<Cover> cover;  // For each of the map's things.
    FlowField flow_field;
    LagCompensation lag_compensation;
    EventQueue<Fired, Hit, AttackCancelled, HitWall, Exploded, Killed>
        events;  // Of the last frame's worth of ticks.
    Round round;
    // These are made afresh in each step. The first has every player and enemy, and gains those who arrive.
    SpatialIndex fighters;
    SpatialIndex bullets;
    SpatialIndex pickups;
    std::vector<EntityId> swings;

    // The default id if there is no such actor.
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

    // The same for each living player and enemy within `reach`, and for some others. One who has just been
    // put somewhere may come twice.
    template <typename Visit>
    void each_fighter_near(Vec2 place, Fixed reach, const Visit& visit) const {
        constexpr Fixed farthest_step = 22_px;
        fighters.each(place, reach + farthest_step, [&](EntityId entity) {
            const auto* health = entities.find<Health>(entity);
            if (health && health->alive())
                visit(entity, entities.get<Actor>(entity), entities.get<Body>(entity));
        });
    }

    // And for all of them.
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

// At full health.
EntityId add_actor(World& world, const Actor& actor, Vec2 position);
// With the next free id for what appears during a round; nothing if all are in use.
std::optional<EntityId> spawn_actor(World& world, Actor actor, Vec2 position);
// A spectator, until the mode brings them in.
EntityId add_player(World& world, ActorId id);
// Takes their bullets too.
void remove_player(World& world, ActorId id);

// Advances one tick, in which each player does what their Usercmd component says. The server and a
// predicting client call this same function; a client's world simply holds no one but its own player.
void step(World& world, const Rules& rules, FrameTimer* timer = nullptr);

}  // namespace shrapnel::game
