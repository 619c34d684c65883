#include "game/modes/spawning.hpp"

#include "game/perks.hpp"

namespace shrapnel::game {
namespace {

// Spawns with no enemy within this distance are equally safe, and chance decides between them.
constexpr Fixed far_enough = 360_px;
constexpr std::int32_t spawns_considered = 32;

// The distance from `place` to the nearest threat. An enemy with a clear line of fire counts as half as far
// away. A friend counts only when standing on the place itself. The search stops early once the result is
// known to be at most `to_beat`.
Fixed safety(const WorldIndex& index, const Map& map, Team team, Vec2 place, Fixed to_beat) {
    Fixed nearest = far_enough;
    const auto consider = [&](EntityId, const Actor& other, const Body& body) {
        if (nearest <= to_beat || !within(body.position - place, nearest * 2)) return;
        const Fixed distance = length(body.position - place);
        if (are_friends(team, other.team)) {
            nearest = std::min(nearest, distance + far_enough - 24_px);
        } else {
            nearest =
                std::min(nearest, cast_ray({map}, place, body.position) ? distance : distance.scaled(1, 2));
        }
    };
    // The search widens in steps, because in a crowd the first small one already finds the answer.
    for (const Fixed reach : {16_px, 64_px, 200_px, far_enough * 2}) {
        index.each_fighter_near(place, reach, consider);
        if (nearest <= to_beat || nearest * 2 <= reach) break;
    }
    return nearest;
}

}  // namespace

void spawn_at(World& world, const Rules& rules, WorldIndex& index, EntityId player, Vec2 place) {
    const std::int32_t full = full_health(rules.tuning, world.entities.get<Perks>(player));
    world.entities.get<Actor>(player).full_health = full;
    world.entities.put(player, Body{place, {}});
    index.add_fighter(player, place);
    world.entities.put(player, Arsenal{{Weapon::pistol, rules.tuning.of(Weapon::pistol).ammo}});
    world.entities.put(player, Roll{});
    auto& health = world.entities.get<Health>(player);
    health = {full, static_cast<std::uint8_t>((health.life + 1) % Health::lives),
              ticks_of_ms(rules.tuning.player.shield_ms)};
}

void spawn(World& world, const Rules& rules, WorldIndex& index, EntityId player) {
    const Map& map = *rules.map;
    const Team team = world.entities.get<Actor>(player).team;
    const bool has_own = team != Team::none && std::ranges::count(map.spawns, team, &Spawn::team) > 0;
    const auto count = static_cast<std::int32_t>(map.spawns.size());
    const std::int32_t first = world.rng.between(0, count - 1);
    Vec2 best;
    Fixed best_safety{-1};
    for (std::int32_t offset = 0, considered = 0; offset < count && considered < spawns_considered;
         ++offset) {
        const Spawn& candidate = map.spawns[(first + offset) % count];
        if (has_own && candidate.team != team) continue;
        ++considered;
        if (const Fixed score = safety(index, map, team, Vec2::pixels(candidate.position), best_safety);
            score > best_safety) {
            best = Vec2::pixels(candidate.position);
            best_safety = score;
        }
    }
    spawn_at(world, rules, index, player, best);
}

void respawn_players(World& world, const Rules& rules, WorldIndex& index) {
    for (const auto& [tick, kill] : world.events.since<Killed>(world.tick)) {
        if (is_player(kill.victim))
            world.entities.put(world.entity_of(kill.victim),
                               Respawn{tick + ticks_of_ms(rules.tuning.player.respawn_ms)});
    }
    world.entities.each<Respawn, Usercmd>([&](EntityId player, Respawn respawn, const Usercmd&) {
        if (world.tick < respawn.at) return;
        world.entities.remove<Respawn>(player);
        spawn(world, rules, index, player);
    });
}

}  // namespace shrapnel::game
