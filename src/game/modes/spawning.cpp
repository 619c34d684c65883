#include "game/modes/spawning.hpp"

#include <algorithm>

#include "game/modes/mode.hpp"
#include "game/perks.hpp"

namespace shrapnel::game {
namespace {

// Spawns with no enemy within this distance are equally safe, and chance decides between them.
constexpr Fixed far_enough = 360_px;
constexpr std::int32_t spawns_considered = 32;
constexpr Fixed elbow_room = 24_px;
constexpr std::size_t places_for_all = 4;
constexpr std::size_t places_for_a_team = 2;
// The longest straight stretch of a walk, in tiles: to stay near a spawn point, and to cross a map.
constexpr std::int32_t short_stretch = 2;
constexpr std::int32_t long_stretch = 12;

// The distance from `place` to the nearest threat. An enemy with a clear line of fire counts as half as far
// away. A friend counts only when standing on the place itself. The search stops early once the result is
// known to be at most `to_beat`.
Fixed safety(const WorldIndex& index, const Map& map, Team team, Vec2 place, Fixed to_beat) {
    Fixed nearest = far_enough;
    const auto consider = [&](EntityId, const Actor& other, const Body& body) {
        if (nearest <= to_beat || !within(body.position - place, nearest * 2)) return;
        const Fixed distance = length(body.position - place);
        if (are_friends(team, other.team)) {
            nearest = std::min(nearest, distance + far_enough - elbow_room);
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

bool is_occupied(const WorldIndex& index, Vec2 place) {
    bool occupied = false;
    index.each_fighter_near(place, elbow_room, [&](EntityId, const Actor&, const Body& body) {
        occupied = occupied || within(body.position - place, elbow_room);
    });
    return occupied;
}

// Takes a random walk from `start`, and returns its end if a player can be put there. A walk never leaves the
// ground that is connected to its start, and needs no search and no memory. Only the server spawns players,
// so the map and what clients predict stay as they are.
std::optional<Vec2> walk_to_free_place(Rng& rng, const Map& map, const WorldIndex& index, Vec2 start,
                                       std::int32_t longest_stretch) {
    constexpr int stretches = 6;
    Point tile = tile_at(start);
    for (int stretch = 0; stretch < stretches; ++stretch) {
        const Point direction = neighbours[rng.between(0, neighbours.size() - 1)];
        for (auto steps = rng.between(1, longest_stretch); steps > 0 && !map.solid(tile + direction); --steps)
            tile = tile + direction;
    }
    const Vec2 place = Vec2::pixels(tile_centre(tile));
    if (map.map_object_at(tile) || is_occupied(index, place)) return std::nullopt;
    return place;
}

}  // namespace

SpawnSupply spawn_supply(const Map& map, Team team) {
    const bool own = team != Team::none && std::ranges::count(map.spawns, team, &Spawn::team) > 0;
    SpawnSupply supply{.own = own, .places = 0, .wanted = own ? places_for_a_team : places_for_all};
    std::array<Point, places_for_all> seen{};
    for (const Spawn& spawn : map.spawns) {
        if (supply.enough()) break;
        if ((!own || spawn.team == team) &&
            std::count(seen.begin(), seen.begin() + supply.places, spawn.position) == 0)
            seen[supply.places++] = spawn.position;
    }
    return supply;
}

Vec2 free_place_near(World& world, const Rules& rules, const WorldIndex& index, Vec2 place) {
    if (!is_occupied(index, place)) return place;
    for (std::int32_t walk = 0; walk < spawns_considered; ++walk) {
        // The walks grow longer, in case a crowd has filled the ground nearby.
        if (const auto end =
                walk_to_free_place(world.rng, *rules.map, index, place, short_stretch + walk / 4))
            return *end;
    }
    return place;
}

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
    const SpawnSupply supply = spawn_supply(map, team);
    const auto count = static_cast<std::int32_t>(map.spawns.size());
    const std::int32_t first = world.rng.between(0, count - 1);
    Vec2 best;
    Fixed best_safety{-1};
    const auto consider = [&](Vec2 place) {
        if (const Fixed score = safety(index, map, team, place, best_safety); score > best_safety) {
            best = place;
            best_safety = score;
        }
    };
    for (std::int32_t offset = 0, considered = 0; offset < count && considered < spawns_considered;
         ++offset) {
        const Spawn& candidate = map.spawns[(first + offset) % count];
        if (supply.own && candidate.team != team) continue;
        ++considered;
        consider(Vec2::pixels(candidate.position));
    }
    // An extra place must be clearly safer than the one that the map's author drew. A team's extra places
    // stay near its own spawn point, so that it keeps its side of the map.
    const Vec2 drawn = best;
    best_safety = best_safety + elbow_room;
    for (std::int32_t walk = 0; !supply.enough() && walk < spawns_considered; ++walk) {
        if (const auto end =
                walk_to_free_place(world.rng, map, index, drawn, supply.own ? short_stretch : long_stretch))
            consider(*end);
    }
    spawn_at(world, rules, index, player, free_place_near(world, rules, index, best));
}

void respawn_players(World& world, const Rules& rules, WorldIndex& index) {
    for (const auto& [tick, kill] : world.events.since<Killed>(world.tick)) {
        if (is_player(kill.victim))
            world.entities.put(world.entity_of(kill.victim),
                               Respawn{tick + ticks_of_ms(rules.mode->respawn_ms(rules.tuning))});
    }
    world.entities.each<Respawn, Usercmd>([&](EntityId player, Respawn respawn, const Usercmd&) {
        if (world.tick < respawn.at) return;
        world.entities.remove<Respawn>(player);
        spawn(world, rules, index, player);
    });
}

}  // namespace shrapnel::game
