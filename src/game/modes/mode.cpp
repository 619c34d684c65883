#include "game/modes/mode.hpp"

#include "game/modes/spawning.hpp"

namespace shrapnel::game {

void set_team(World& world, const Rules& rules, WorldIndex& index, EntityId player,
              std::optional<Team> team) {
    auto& actor = world.entities.get<Actor>(player);
    actor.kind = team ? Kind::player : Kind::spectator;
    actor.team = team.value_or(Team::none);
    world.entities.remove<Respawn>(player);
    world.entities.remove<Downed>(player);
    world.entities.put(player, Spectator{});
    if (team) {
        rules.mode->enter(world, rules, index, player);
        return;
    }
    // Spawning counts as a new life, so clients do not show the change to a spectator as a death.
    Vec2 place = world.entities.get<Body>(player).position;
    if (place == Vec2{}) place = Vec2::pixels(rules.map->spawns.front().position);
    spawn_at(world, rules, index, player, place);
    world.entities.get<Health>(player).points = 0;
}

}  // namespace shrapnel::game
