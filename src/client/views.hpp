// Plain values for the screens to show. They are copied out of the server's messages with their texts
// cleaned, so the screens do not depend on how the wire lays them out.
#pragma once

#include <optional>
#include <string>

#include "game/modes/mode_table.hpp"
#include "game/world.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::client {

using protocol::Permissions;
using protocol::Phase;
using protocol::PlayerRole;
using PauseCause = protocol::Pause::Cause;

// The limits that text fields and colour pickers must keep to.
inline constexpr std::size_t max_name_bytes = protocol::max_name_bytes;
inline constexpr std::size_t max_chat_characters = protocol::max_chat_characters;
inline constexpr std::size_t max_password_bytes = protocol::max_password_bytes;
inline constexpr int suit_count = protocol::colors;

struct MatchView {
    std::uint8_t match = 0;  // This number changes with each new match.
    Phase phase = Phase::room;
    std::string server_name{};
    std::string map_name{};
    game::Tuning tuning{};
    game::ModeId mode{};
    bool friendly_fire = false;
    std::int32_t frag_limit = 0;
    std::int32_t time_limit_minutes = 0;
    Tick now{};  // The server's tick when it last described the match.
    std::optional<Tick> phase_ends{};
    std::optional<game::ActorId> winner{};
    game::Team winning_team{};
};

struct PlayerView {
    game::ActorId id{};
    std::string name{};
    std::uint8_t color = 0;
    PlayerRole role = PlayerRole::guest;
    bool ready = false;
    bool wants_to_watch = false;
    std::optional<game::Team> team{};  // A spectator has no team.
    bool muted = false;
    bool downloading = false;  // The player is still fetching the map.
};

// A crowded server lists only some of its players and sends these totals. Otherwise they are all zero.
struct PlayerCounts {
    std::int32_t playing = 0;
    std::int32_t watching = 0;
    std::int32_t own_place = 0;  // The own player's rank in their team, from 1.

    bool operator==(const PlayerCounts&) const = default;
};

struct VoteView {
    std::string text{};  // Empty when no vote is under way.
    std::int32_t yes = 0;
    std::int32_t no = 0;
    std::int32_t needed = 0;
    std::int32_t seconds_left = 0;
};

struct PauseView {
    PauseCause cause = PauseCause::none;
    Tick ends{};                    // Of the countdown that opens a round or follows a change of host.
    std::int32_t seconds_left = 0;  // Until a paused game goes on.

    // Whether the game was paused on purpose. It then goes on from exactly where it was.
    bool is_deliberate() const {
        return cause == PauseCause::command || cause == PauseCause::resuming || cause == PauseCause::menu;
    }
};

using AwardKind = protocol::Award::Kind;
using TallyView = protocol::Tally;
using BallotView = protocol::MapBallot;
using protocol::accuracy_of;

struct MigrationView {
    bool takes_offers = false;                 // The host could name this player as its successor.
    std::optional<game::ActorId> successor{};  // It may be the own player.
    bool successor_is_ready = false;
    bool reaches_successor = false;
    bool host_silent = false;  // For long enough to be worth saying.
    bool host_left = false;
    bool switching = false;  // The new host has answered, and its first world state is on its way.
    bool tied = false;       // The successor's player is being asked whether to take over.
};

struct LinkView {
    Duration round_trip{};
    Duration jitter{};
    double loss_in = 0;  // From 0 to 1.
    double loss_out = 0;
    std::uint64_t bytes_in = 0;  // Since the connection opened.
    std::uint64_t bytes_out = 0;
};

}  // namespace shrapnel::client
