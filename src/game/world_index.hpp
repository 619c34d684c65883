// What a step looks things up in: who is near a place, and which way leads to a player.
//
// All of it is derived from the World and lives outside it, so a world that is copied, saved or restored
// needs none of it. The only way to use a spatial index is to fill it from the world first, and the flow
// field checks that it still matches its sources. So what the caches held before can never change a result.
#pragma once

#include <vector>

#include "game/spatial_index.hpp"
#include "game/terrain/flow_field.hpp"
#include "game/world.hpp"

namespace shrapnel::game {

// Memory that is reused from one step to the next, to avoid allocating. One serves any number of worlds.
class StepCaches {
public:
    // As `reserve_for_round` does for a world.
    void reserve() {
        for (SpatialIndex* index : {&fighters_, &bullets_, &pickups_}) index->reserve(usual_max_entities);
        entities_.reserve(usual_max_entities);
    }

private:
    friend class WorldIndex;

    SpatialIndex fighters_;
    SpatialIndex bullets_;
    SpatialIndex pickups_;
    std::vector<EntityId> entities_;
    FlowField flow_field_;
};

// The index of one world, for one step or for one batch of changes between steps.
class WorldIndex {
public:
    // Indexes every player and enemy where they are now.
    WorldIndex(const World& world, StepCaches& caches);

    // Call after putting a fighter somewhere new, as a respawn does.
    void add_fighter(EntityId fighter, Vec2 position);

    // Calls `visit(entity, actor, body)` for each living player and enemy within `reach`, and perhaps for
    // some that are farther. A fighter who was added with `add_fighter` may be visited twice.
    template <typename Visit>
    void each_fighter_near(Vec2 place, Fixed reach, const Visit& visit) const {
        // Fighters go on moving after they were indexed, by at most this much in a tick.
        constexpr Fixed farthest_step = 22_px;
        const auto& entities = world_.entities;
        caches_.fighters_.each(place, reach + farthest_step, [&](EntityId entity) {
            const auto* health = entities.find<Health>(entity);
            if (health && health->alive())
                visit(entity, entities.get<Actor>(entity), entities.get<Body>(entity));
        });
    }

    // These three return emptied storage, for the calling system to fill.
    SpatialIndex& new_bullet_index();
    SpatialIndex& new_pickup_index();
    std::vector<EntityId>& new_entity_list();

    // The paths to `World::flow_sources`.
    const FlowField& flow_field(const Rules& rules);

private:
    const World& world_;
    StepCaches& caches_;
};

}  // namespace shrapnel::game
