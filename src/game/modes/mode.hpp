// A game mode: where players come in, what a kill is worth, and how a round ends.
#pragma once

#include "engine/result.hpp"
#include "game/modes/mode_table.hpp"
#include "game/world.hpp"

namespace shrapnel::game {

// A mode has no state of its own: all that it knows is in the world.
class Mode {
public:
    virtual ~Mode() = default;

    // The teams that players are divided among.
    virtual std::span<const Team> teams() const = 0;
    // How many may play; any more watch.
    virtual int capacity() const { return max_players; }
    // Whether an odd one out must watch.
    virtual bool in_pairs() const { return false; }
    // What the map lacks, if the mode cannot be played on it.
    virtual Result<> check_map(const Rules& /*rules*/) const { return {}; }
    // Brings to life a player who has just been given their team.
    virtual void enter(World& world, const Rules& rules, EntityId player) const = 0;
    // Once a tick, after everything else has happened.
    virtual void update(World& world, const Rules& rules) const = 0;
};

// Moves a player to `team`, or with none among the spectators. They keep their score.
void set_team(World& world, const Rules& rules, EntityId player, std::optional<Team> team);

constexpr bool ranks_above(const Score& a, const Score& b) {
    return a.frags != b.frags ? a.frags > b.frags : a.deaths < b.deaths;
}

}  // namespace shrapnel::game
