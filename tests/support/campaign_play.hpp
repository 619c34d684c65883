// Shortcuts through a level of the campaign, for tests that have a real server.
#pragma once

#include "game/modes/party.hpp"
#include "server/match/match.hpp"

namespace shrapnel::test {

inline game::Run run_of(const server::Match& match) {
    return match.world().round.progress.run.value_or(game::Run{});
}

// Removes the enemies and puts everybody on the exit.
inline void skip_to_the_exit(server::Match& match) {
    game::World& world = match.edit_state().world;
    world.entities.each<game::EnemyAi>(
        [&](EntityId enemy, const game::EnemyAi&) { world.entities.destroy(enemy); });
    const Vec2 exit = Vec2::pixels(game::tile_centre(run_of(match).exit));
    world.entities.each<game::Usercmd, game::Body>(
        [&](EntityId, const game::Usercmd&, game::Body& body) { body = {exit, {}}; });
}

// Raises the perk to the highest level that the campaign offers.
inline void grant(server::Match& match, game::ActorId player, game::Perk perk) {
    game::World& world = match.edit_state().world;
    while (world.find<game::Perks>(player)->level(perk) < row_of(perk).most)
        take_upgrade(world, match.rules(), world.entity_of(player), perk);
}

// Wakes every enemy, and keeps the players just under half health. Call it in every frame.
inline void keep_the_fight_going(server::Match& match) {
    match.edit_state().world.entities.each<game::Actor, game::Health>(
        [&](EntityId entity, const game::Actor& actor, game::Health& health) {
            if (auto* enemy = match.edit_state().world.entities.find<game::EnemyAi>(entity))
                enemy->asleep = false;
            if (actor.kind == game::Kind::player && health.alive()) health.points = actor.full_health / 2 - 1;
        });
}

}  // namespace shrapnel::test
