// A game mode: where players come in, what a kill is worth, and how a round ends.
#pragma once

#include "engine/result.hpp"
#include "game/modes/mode_table.hpp"
#include "game/world_index.hpp"

namespace shrapnel::game {

// Where a mode wants a bot to be.
struct BotGoal {
    Vec2 place;
    bool urgent = false;  // The bot goes there even while it fights, and passes pickups by.
};

// A mode has no state of its own: all that it knows is in the world. Each has a row in mode_table.hpp.
class Mode {
public:
    virtual ~Mode() = default;

    // The teams that players are divided among.
    virtual std::span<const Team> teams() const = 0;
    // How many may play. Any more become spectators.
    virtual int capacity() const { return max_players; }
    // Whether the number of players must be even, so that an odd one out becomes a spectator.
    virtual bool in_pairs() const { return false; }
    // Whether sv_frag_limit and sv_time_limit are kept out of the round, because the mode has its own clock.
    virtual bool has_own_limits() const { return false; }
    // Whether a player who is down crawls and fires until a friend revives them.
    virtual bool downed_players_fight() const { return false; }
    // How long a dead player waits.
    virtual std::int32_t respawn_ms(const Tuning& tuning) const { return tuning.player.respawn_ms; }
    // With no goal, a bot hunts the nearest opponent.
    virtual std::optional<BotGoal> bot_goal(const World& /*world*/, const Rules& /*rules*/,
                                            WorldIndex& /*index*/, EntityId /*bot*/) const {
        return std::nullopt;
    }

    // Says what the map lacks, if the mode cannot be played on it.
    virtual Result<> check_map(const Rules& /*rules*/) const { return {}; }
    // Brings to life a player who has just been given their team.
    virtual void enter(World& world, const Rules& rules, WorldIndex& index, EntityId player) const = 0;
    // Called once a tick, after all other systems.
    virtual void update(World& world, const Rules& rules, WorldIndex& index) const = 0;
};

// The life that a player would come back to. There is none if they have not played in this round.
std::optional<SuspendedLife> life_of(const World& world, EntityId player);
// Moves a player to `team`, or with no team to the spectators. They keep their score, and their life goes on:
// no change heals, revives or rearms anybody.
void set_team(World& world, const Rules& rules, WorldIndex& index, EntityId player, std::optional<Team> team);

constexpr bool ranks_above(const Score& a, const Score& b) {
    return a.frags != b.frags ? a.frags > b.frags : a.deaths < b.deaths;
}

}  // namespace shrapnel::game
