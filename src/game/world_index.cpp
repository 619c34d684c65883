#include "game/world_index.hpp"

namespace shrapnel::game {

WorldIndex::WorldIndex(const World& world, StepCaches& caches) : world_{world}, caches_{caches} {
    SpatialIndex& fighters = caches.fighters_;
    fighters.clear();
    world.entities.each<Usercmd, Body>(
        [&](EntityId entity, const Usercmd&, const Body& body) { fighters.add(entity, body.position); });
    world.entities.each<EnemyAi, Body>(
        [&](EntityId entity, const EnemyAi&, const Body& body) { fighters.add(entity, body.position); });
    fighters.index();
}

void WorldIndex::add_fighter(EntityId fighter, Vec2 position) {
    caches_.fighters_.add(fighter, position);
    caches_.fighters_.index();
}

SpatialIndex& WorldIndex::new_bullet_index() {
    caches_.bullets_.clear();
    return caches_.bullets_;
}

SpatialIndex& WorldIndex::new_pickup_index() {
    caches_.pickups_.clear();
    return caches_.pickups_;
}

std::vector<EntityId>& WorldIndex::new_entity_list() {
    caches_.entities_.clear();
    return caches_.entities_;
}

const FlowField& WorldIndex::flow_field(const Rules& rules) {
    caches_.flow_field_.update(rules.map, world_.flow_sources);
    return caches_.flow_field_;
}

}  // namespace shrapnel::game
