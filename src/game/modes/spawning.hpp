// What the modes share: bringing players to life, and counting frags.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// With full health, a shield and a pistol.
void spawn_at(World& world, const Rules& rules, EntityId player, Vec2 place);
// At the spawn that is safest from their enemies: one of their team's, if the map has any.
void spawn(World& world, const Rules& rules, EntityId player);

// A kill of an opponent is a frag; of oneself or a friend, it costs one. Calls `on_frag(team, change)`.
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

// The dead come back after a while.
void respawn_players(World& world, const Rules& rules);

// Whether `best` frags or the clock end the round.
inline bool limit_reached(const World& world, std::int32_t best) {
    const Round& round = world.round;
    return (round.frag_limit > 0 && best >= round.frag_limit) || (round.ends && world.tick >= *round.ends);
}

}  // namespace shrapnel::game
