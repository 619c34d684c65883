// The match as one value. With the map that it names, it decides everything that the simulation does next.
//
// It holds no connection, cache or pointer, so it can be copied, hashed, saved and restored.
#pragma once

#include "content/level.hpp"
#include "server/match/roster.hpp"
#include "server/match/saved_players.hpp"
#include "server/rollback/rollback_state.hpp"

namespace shrapnel::server {

struct MatchState {
    protocol::MatchId id = 0;
    protocol::Phase phase = protocol::Phase::room;
    game::ModeId mode{};
    content::MapHash map{};
    game::Tuning tuning{};
    bool friendly_fire = false;
    game::Skill bot_skill{};

    Rng seeds;  // Each new round, and each generated map, takes its seed from here.
    Tick began{};
    Tick results_end{};
    Tick countdown_end{};  // After a change of host, nothing moves until this tick.

    Roster roster{};
    SavedPlayers saved_players{};
    game::World world{};       // It includes the scores and the round.
    RollbackState rollback{};  // Used only by the rollback model.

    void serialize(auto& stream) {
        stream.whole(id);
        stream.choice(phase, protocol::Phase::results);
        stream.choice(mode, game::all_modes.back());
        stream.bytes(map);
        protocol::tuning_field(stream, tuning);
        protocol::world_state::fields(stream, friendly_fire, bot_skill, began, results_end, countdown_end);
        seeds.serialize(stream);
        roster.serialize(stream);
        saved_players.serialize(stream);
        protocol::world_state::serialize(stream, world);
        rollback.serialize(stream);
    }
};

}  // namespace shrapnel::server
