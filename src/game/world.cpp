#include "game/world.hpp"

namespace shrapnel::game {

void reserve_for_round(World& world) {
    constexpr std::size_t usual_max_events = 256;
    world.entities.reserve(usual_max_entities);
    world.actors.reserve(max_actors);
    world.events.reserve(usual_max_events);
    world.flow_sources.reserve();
    world.round.spawn_queue.reserve(usual_max_entities);
}

EntityId add_actor(World& world, const Actor& actor, Vec2 position) {
    if (index_of(actor.id) >= world.actors.size()) world.actors.resize(index_of(actor.id) + 1);
    const EntityId entity = world.entities.create(actor, Body{position, {}}, Health{actor.full_health});
    world.actors[index_of(actor.id)] = entity;
    return entity;
}

// Ids are handed out in a cycle, so clients have long forgotten an id by the time it is used again.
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
    put(Health{}, Usercmd{}, Arsenal{}, Roll{}, Perks{}, Spectator{}, Score{}, Stats{});
    return player;
}

void remove_player(World& world, ActorId id) {
    world.entities.destroy(world.entity_of(id));
    world.entities.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
        if (bullet.attack.id.owner == id) world.entities.destroy(entity);
    });
}

}  // namespace shrapnel::game
