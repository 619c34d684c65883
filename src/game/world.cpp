#include "game/world.hpp"

#include "game/ai/bots.hpp"
#include "game/ai/enemies.hpp"
#include "game/combat/bullets.hpp"
#include "game/combat/weapons.hpp"
#include "game/map_objects.hpp"
#include "game/modes/mode.hpp"
#include "game/movement.hpp"

namespace shrapnel::game {
namespace {

void remove_expired(World& world) {
    world.entities.each<Expires>([&](EntityId entity, Expires expires) {
        if (world.tick >= expires.at) world.entities.destroy(entity);
    });
}

void locate_fighters(World& world) {
    world.fighters.clear();
    world.entities.each<Usercmd, Body>([&](EntityId entity, const Usercmd&, const Body& body) {
        world.fighters.add(entity, body.position);
    });
    world.entities.each<EnemyAi, Body>([&](EntityId entity, const EnemyAi&, const Body& body) {
        world.fighters.add(entity, body.position);
    });
    world.fighters.index();
}

void record_history(World& world) {
    if (!world.tick.ends_frame()) return;
    std::vector<HitboxRecord>& actors = world.lag_compensation.record(world.tick);
    actors.reserve(std::bit_ceil(world.entities.count<Usercmd>() + world.entities.count<EnemyAi>()));
    world.each_fighter([&](EntityId entity, const Actor& actor, const Body& body) {
        const auto* roll = world.entities.find<Roll>(entity);
        actors.push_back({actor.id, actor.kind, actor.team, world.entities.get<Health>(entity).life,
                          roll && roll->left > 0, body.position.round()});
    });
    std::ranges::sort(actors, {}, &HitboxRecord::id);
    world.lag_compensation.index(world.tick);
}

}  // namespace

EntityId add_actor(World& world, const Actor& actor, Vec2 position) {
    if (index_of(actor.id) >= world.actors.size()) world.actors.resize(index_of(actor.id) + 1);
    return world.actors[index_of(actor.id)] =
               world.entities.create(actor, Body{position, {}}, Health{actor.full_health});
}

// Ids go round, so one is long forgotten before it is used again.
std::optional<EntityId> spawn_actor(World& world, Actor actor, Vec2 position) {
    constexpr std::uint32_t ids = max_actors - first_spawned;
    for (std::uint32_t tries = 0; tries < ids; ++tries) {
        actor.id = static_cast<ActorId>(first_spawned + world.spawned++ % ids);
        if (!world.entities.alive(world.entity_of(actor.id))) return add_actor(world, actor, position);
    }
    return std::nullopt;
}

EntityId add_player(World& world, ActorId id) {
    const EntityId player = add_actor(world, {id, Kind::spectator}, {});
    const auto put = [&](const auto&... components) { (world.entities.put(player, components), ...); };
    put(Health{}, Usercmd{}, Arsenal{}, Roll{}, Perks{}, Spectator{}, Score{});
    return player;
}

void remove_player(World& world, ActorId id) {
    world.entities.destroy(world.entity_of(id));
    world.entities.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
        if (bullet.attack.id.owner == id) world.entities.destroy(entity);
    });
}

void step(World& world, const Rules& rules, FrameTimer* timer) {
    const auto as_ai = [&](void (*system)(World&, const Rules&)) {
        if (timer) timer->begin(FramePhase::ai);
        system(world, rules);
        if (timer) timer->begin(FramePhase::simulate);
    };
    ++world.tick;
    world.events.drop_before(world.tick - (ticks_per_frame - 1));

    locate_fighters(world);
    as_ai(drive_bots);
    move_players(world, rules);
    move_spectators(world, rules);
    as_ai(drive_enemies);
    operate_doors(world, rules);
    use_weapons(world, rules);
    deflect_bullets(world, rules);
    fly_bullets(world, rules);
    bury_enemies(world, rules);
    break_props(world, rules);
    collect_pickups(world, rules);
    restock_map_objects(world);
    if (rules.mode) rules.mode->update(world, rules);
    remove_expired(world);
    if (rules.mode) record_history(world);
}

}  // namespace shrapnel::game
