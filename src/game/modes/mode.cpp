#include "game/modes/mode.hpp"

#include "game/modes/spawning.hpp"
#include "game/movement.hpp"

namespace shrapnel::game {
namespace {

// A player returns to the spot that they left, unless they have changed sides or a prop stands there now.
void resume_life(World& world, const Rules& rules, WorldIndex& index, EntityId player,
                 const SuspendedLife& life) {
    const bool same_team = world.entities.get<Actor>(player).team == life.team;
    if (same_team &&
        !blocked(terrain_for_bodies(world, rules), life.position, rules.tuning.radius(Kind::player))) {
        spawn_at(world, rules, index, player, life.position);
    } else {
        rules.mode->enter(world, rules, index, player);
    }
    auto& health = world.entities.get<Health>(player);
    health.points = life.health.points;
    health.shield = life.health.shield;
    world.entities.put(player, life.arsenal);
    world.entities.put(player, life.roll);
    if (life.respawn) world.entities.put(player, Respawn{*life.respawn});
    if (life.downed) world.entities.put(player, Downed{});
}

// Spawning counts as a new life, so clients do not show the change to a spectator as a death.
void become_spectator(World& world, const Rules& rules, WorldIndex& index, EntityId player) {
    Vec2 place = world.entities.get<Body>(player).position;
    if (place == Vec2{}) place = Vec2::pixels(rules.map->spawns.front().position);
    spawn_at(world, rules, index, player, place);
    world.entities.get<Health>(player).points = 0;
}

}  // namespace

std::optional<SuspendedLife> life_of(const World& world, EntityId player) {
    const auto& entities = world.entities;
    if (const auto* suspended = entities.find<SuspendedLife>(player)) return *suspended;
    const auto& actor = entities.get<Actor>(player);
    if (actor.kind != Kind::player) return std::nullopt;
    const auto* respawn = entities.find<Respawn>(player);
    return SuspendedLife{.team = actor.team,
                         .position = entities.get<Body>(player).position,
                         .health = entities.get<Health>(player),
                         .arsenal = entities.get<Arsenal>(player),
                         .roll = entities.get<Roll>(player),
                         .respawn = respawn ? std::optional{respawn->at} : std::nullopt,
                         .downed = entities.find<Downed>(player) != nullptr};
}

void set_team(World& world, const Rules& rules, WorldIndex& index, EntityId player,
              std::optional<Team> team) {
    const std::optional<SuspendedLife> life = life_of(world, player);
    auto& actor = world.entities.get<Actor>(player);
    actor.kind = team ? Kind::player : Kind::spectator;
    actor.team = team.value_or(Team::none);
    world.entities.remove<Respawn>(player);
    world.entities.remove<Downed>(player);
    world.entities.remove<SuspendedLife>(player);
    world.entities.put(player, Spectator{});
    world.entities.get<Perks>(player).fights_when_down = team && rules.mode->downed_players_fight();
    if (!team) {
        become_spectator(world, rules, index, player);
        if (life) world.entities.put(player, *life);
    } else if (life) {
        resume_life(world, rules, index, player, *life);
    } else {
        rules.mode->enter(world, rules, index, player);
    }
}

}  // namespace shrapnel::game
