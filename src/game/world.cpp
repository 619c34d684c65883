#include "game/world.hpp"

#include "game/bots.hpp"
#include "game/deathmatch.hpp"
#include "game/movement.hpp"
#include "game/shooting.hpp"

namespace shrapnel::game {

EntityId add_player(World& world, ActorId id) {
    if (index_of(id) >= world.actors.size()) world.actors.resize(index_of(id) + 1);
    return world.actors[index_of(id)] =
               world.entities.create(Actor{id}, Usercmd{}, Body{}, Health{}, Gun{}, Score{});
}

void remove_player(World& world, ActorId id) {
    world.entities.destroy(world.entity_of(id));
    world.entities.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
        if (bullet.id.owner == id) world.entities.destroy(entity);
    });
}

void step(World& world, const Rules& rules) {
    ++world.tick;
    world.events.drop_before(world.tick - (ticks_per_frame - 1));

    drive_bots(world, rules);
    move_players(world, rules);
    fire_guns(world, rules);
    fly_bullets(world, rules);
    score_kills(world, rules);
    respawn_players(world, rules);
    end_round(world);
    record_history(world);
}

}  // namespace shrapnel::game
