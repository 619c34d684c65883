#include "protocol/snapshot.hpp"

namespace shrapnel::protocol {

OwnState own_state(const game::World& world, EntityId player) {
    const auto& entities = world.entities;
    const auto& actor = entities.get<game::Actor>(player);
    return {actor.kind == game::Kind::spectator, actor.team,
            entities.get<game::Body>(player),    entities.get<game::Health>(player),
            entities.get<game::Arsenal>(player), entities.get<game::Roll>(player),
            entities.get<game::Perks>(player),   entities.get<game::Spectator>(player)};
}

void prefetch_own_state(const game::World& world, EntityId player) {
    world.entities.prefetch<game::Actor, game::Body, game::Health, game::Arsenal, game::Roll, game::Perks,
                            game::Spectator>(player);
}

void put_own_state(game::World& world, EntityId player, const OwnState& own) {
    auto& actor = world.entities.get<game::Actor>(player);
    actor.kind = own.spectating ? game::Kind::spectator : game::Kind::player;
    actor.team = own.team;
    const auto put = [&](const auto&... components) { (world.entities.put(player, components), ...); };
    put(own.body, own.health, own.arsenal, own.roll, own.perks, own.spectator);
}

void SnapshotHead::describe_own(const game::World& world, const game::Rules& rules, EntityId player) {
    const auto* respawn = world.entities.find<game::Respawn>(player);
    own = own_state(world, player);
    // During a countdown, a respawn can be overdue or further off than the tuning allows.
    respawn_ticks = respawn ? static_cast<std::int32_t>(
                                  std::clamp<std::int64_t>(respawn->at - world.tick, 0, max_respawn_ticks))
                            : 0;
    revived = revived_share(world, rules, player);
    watched.reset();
    if (!own.perks.fights_when_down || own.health.alive() || !own.spectator.following) return;
    if (const auto* body = world.find<game::Body>(*own.spectator.following))
        watched = Watched{*own.spectator.following, body->position.round()};
}

}  // namespace shrapnel::protocol
