// All that the server leaves to the program around it, because it needs a disk or the console.
#pragma once

#include "engine/state/bounded_list.hpp"
#include "net/handshake.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::server {

// What to add to a person's lifetime statistics.
struct PlayerRecord {
    net::Key key{};
    BoundedList<char, protocol::max_name_bytes> name{};
    std::int32_t frags = 0;
    std::int32_t deaths = 0;
    std::int32_t goals = 0;
    std::int32_t matches = 0;
    std::int32_t wins = 0;
    std::int64_t seconds = 0;
};

// The result of a round that was played to its end while a person was on the server.
struct MatchRecord {
    struct Player {
        std::optional<net::Key> key;  // A bot has none.
        std::string name;
        game::Team team{};
        game::Score score;
    };

    std::string map;
    game::ModeId mode{};
    std::int64_t seconds = 0;
    std::string winner{};  // A player's name or a team's. It is empty for a draw.
    std::vector<Player> players{};
};

// A player asks for statistics. Reply with Server::answer.
struct StatsQuestion {
    net::ConnectionId from = 0;
    protocol::AskStats question;
};

// A player who knows rcon_password sent a console line. Reply with Server::answer.
struct RemoteCommand {
    net::ConnectionId from = 0;
    std::string who;
    std::string line;
};

// The results are being shown. Ask the Rotation for the next map, and give it to Rounds::play_next.
struct RoundOver {};

// The players voted for a map or for a mode. Ask the Rotation to load it, and give it to Rounds::change_map.
struct VotePassed {
    std::string map{};
    std::optional<game::ModeId> mode{};  // Set if the vote was for a mode.
};

using ServerEvent =
    std::variant<PlayerRecord, MatchRecord, StatsQuestion, RemoteCommand, RoundOver, VotePassed>;

}  // namespace shrapnel::server
