// The match as one value. With the map that it names, it decides everything that the simulation does next.
//
// It holds no connection, cache or pointer, so it can be copied, hashed, saved and restored.
#pragma once

#include "content/level.hpp"
#include "server/match/ballot.hpp"
#include "server/match/night_tally.hpp"
#include "server/match/roster.hpp"
#include "server/match/saved_players.hpp"
#include "server/rollback/rollback_state.hpp"

namespace shrapnel::server {

// A pause that the host or an admin has asked for.
struct PauseState {
    static constexpr auto frames_per_second = static_cast<std::int32_t>(1s / frame_duration);

    bool paused = false;
    std::int32_t resumes_in_frames = 0;  // Counted down once `paused` has been cleared.

    void serialize(auto& stream) {
        stream.flag(paused);
        stream.ranged(resumes_in_frames, 0, std::int64_t{protocol::Pause::max_seconds} * frames_per_second);
    }
};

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
    Tick countdown_end{};                // Nothing moves until this tick.
    bool countdown_opens_round = false;  // Otherwise it follows a change of host.
    PauseState pause{};
    Ballot ballot{};
    NightTally tally{};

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
        stream.flag(countdown_opens_round);
        pause.serialize(stream);
        ballot.serialize(stream);
        tally.serialize(stream);
        seeds.serialize(stream);
        roster.serialize(stream);
        saved_players.serialize(stream);
        protocol::world_state::serialize(stream, world);
        rollback.serialize(stream);
    }
};

}  // namespace shrapnel::server
