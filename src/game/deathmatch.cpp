#include "game/deathmatch.hpp"

namespace shrapnel::game {
namespace {

// Beyond this, one spawn is as safe as another, and chance decides.
constexpr Fixed far_enough = 360_px;
constexpr std::int32_t spawns_considered = 32;

// The distance to the nearest threat. One with a clear line of fire counts as half as far.
Fixed safety(const World& world, const Map& map, Vec2 place) {
    Fixed nearest = far_enough;
    world.entities.each<Body, Health>([&](EntityId, const Body& body, const Health& health) {
        if (!health.alive() || !within(body.position - place, nearest * 2)) return;
        const Fixed distance = length(body.position - place);
        nearest = std::min(nearest, cast_ray(map, place, body.position) ? distance : distance.scaled(1, 2));
    });
    return nearest;
}

Vec2 safest_spawn(World& world, const Map& map) {
    const auto count = static_cast<std::int32_t>(map.spawns.size());
    const std::int32_t first = world.rng.between(0, count - 1);
    Vec2 best;
    Fixed best_safety{-1};
    for (std::int32_t i = 0; i < std::min(count, spawns_considered); ++i) {
        const Vec2 place = Vec2::pixels(map.spawns[(first + i) % count]);
        if (const Fixed score = safety(world, map, place); score > best_safety) {
            best = place;
            best_safety = score;
        }
    }
    return best;
}

}  // namespace

void spawn(World& world, const Rules& rules, EntityId player) {
    world.entities.put(player, Body{safest_spawn(world, *rules.map), {}});
    world.entities.put(player, Gun{});
    auto& health = world.entities.get<Health>(player);
    health = {rules.tuning.player.health, static_cast<std::uint8_t>((health.life + 1) % Health::lives),
              ticks_of_ms(rules.tuning.player.shield_ms)};
}

void score_kills(World& world, const Rules& rules) {
    for (const auto& [tick, kill] : world.events.since<Killed>(world.tick)) {
        const EntityId victim = world.entity_of(kill.victim);
        ++world.entities.get<Score>(world.entity_of(kill.killer)).frags;
        ++world.entities.get<Score>(victim).deaths;
        world.entities.put(victim, Respawn{tick + ticks_of_ms(rules.tuning.player.respawn_ms)});
    }
}

void respawn_players(World& world, const Rules& rules) {
    world.entities.each<Respawn>([&](EntityId player, Respawn respawn) {
        if (world.tick < respawn.at) return;
        world.entities.remove<Respawn>(player);
        spawn(world, rules, player);
    });
}

void end_round(World& world) {
    Round& round = world.round;
    if (round.over) return;
    std::optional<Score> best;
    std::optional<ActorId> leader;
    world.entities.each<Score, Actor>([&](EntityId, const Score& score, Actor actor) {
        if (best == score) leader.reset();
        if (best && !ranks_above(score, *best)) return;
        best = score;
        leader = actor.id;
    });
    const bool enough_frags = round.frag_limit > 0 && best && best->frags >= round.frag_limit;
    round.over = enough_frags || (round.ends && world.tick >= *round.ends);
    if (round.over) round.winner = leader;
}

}  // namespace shrapnel::game
