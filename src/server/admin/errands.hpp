// What a server needs done outside the frame, because it takes a disk or the console.
#pragma once

#include "engine/state/bounded_list.hpp"
#include "net/handshake.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::server {

// What to add to a person's lifetime statistics.
struct PlayerRecord {
    net::Key key{};
    BoundedList<char, protocol::max_name_bytes> name;
    std::int32_t frags = 0;
    std::int32_t deaths = 0;
    std::int32_t goals = 0;
    std::int32_t matches = 0;
    std::int32_t wins = 0;
    std::int64_t seconds = 0;
};

// Of a round that was played to its end with a person on the server.
struct MatchRecord {
    struct Player {
        std::optional<net::Key> key;  // None is a bot.
        std::string name;
        game::Team team{};
        game::Score score;
    };

    std::string map;
    game::ModeId mode{};
    std::int64_t seconds = 0;
    std::string winner;  // A player's name or a team's; empty for a draw.
    std::vector<Player> players;
};

// The answers to these two go to Server::answer.
struct StatsQuestion {
    net::ConnectionId from = 0;
    protocol::AskStats question;
};

struct RemoteCommand {
    net::ConnectionId from = 0;
    std::string who;
    std::string line;
};

// Time to choose the next round's stage.
struct RoundOver {};

// Whichever is empty should stay as it is, if it can.
struct VotedStage {
    std::string map;
    std::string mode;
};

using ServerEvent =
    std::variant<PlayerRecord, MatchRecord, StatsQuestion, RemoteCommand, RoundOver, VotedStage>;

}  // namespace shrapnel::server
