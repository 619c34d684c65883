// What the modes share: bringing players to life, and counting frags.
#pragma once

#include "game/world_index.hpp"

namespace shrapnel::game {

// Brings a player to life at `place`, with full health, a shield and a pistol.
void spawn_at(World& world, const Rules& rules, WorldIndex& index, EntityId player, Vec2 place);
// Spawns a player at the spawn point that is safest from their enemies. If the map has spawn points for their
// team, only those are considered. If it has too few, places that can be reached from them on foot are
// considered too. Nobody is put on top of another while there is room nearby.
void spawn(World& world, const Rules& rules, WorldIndex& index, EntityId player);
// Returns `place`, or if somebody stands there, a free place nearby if there is one.
Vec2 free_place_near(World& world, const Rules& rules, const WorldIndex& index, Vec2 place);

// The spawn points that one team may use.
struct SpawnSupply {
    bool own = false;        // They are marked as that team's.
    std::size_t places = 0;  // In how many different places they are, counted up to `wanted`.
    std::size_t wanted = 0;

    bool enough() const { return places >= wanted; }
};

SpawnSupply spawn_supply(const Map& map, Team team);

// Killing an opponent earns a frag. Killing oneself or a friend costs one. Calls `on_frag(team, change)`.
template <typename OnFrag>
void score_kills(World& world, const OnFrag& on_frag) {
    for (const auto& [tick, kill] : world.events.since<Killed>(world.tick)) {
        const Actor& victim = *world.find<Actor>(kill.victim);
        if (auto* score = world.entities.find<Score>(world.entity_of(kill.victim))) ++score->deaths;
        auto* score = world.entities.find<Score>(world.entity_of(kill.killer));
        if (!score || !is_fighter(victim.kind)) continue;
        const Team team = world.find<Actor>(kill.killer)->team;
        const std::int32_t change = kill.killer == kill.victim || are_friends(team, victim.team) ? -1 : 1;
        score->frags = std::max(score->frags + change, 0);
        on_frag(team, change);
    }
}

// Starts the respawn timer of players who have just died, and spawns those whose timer has run out.
void respawn_players(World& world, const Rules& rules, WorldIndex& index);

// Whether the round is over, because the `best` score has reached the frag limit or time is up.
inline bool limit_reached(const World& world, std::int32_t best) {
    const Round& round = world.round;
    return (round.frag_limit > 0 && best >= round.frag_limit) || (round.ends && world.tick >= *round.ends);
}

}  // namespace shrapnel::game
