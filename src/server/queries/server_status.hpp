// What a server says about itself, as a value. Discovery, Source queries, `status`, `perf` and the metrics
// read only this.
#pragma once

#include "net/connection/connection.hpp"
#include "server/counters.hpp"
#include "server/load_shedder.hpp"

namespace shrapnel::server {

struct PlayerStatus {
    struct Connection {
        net::Address address;
        net::Key key{};
        net::LinkStats link;
        std::int32_t ping_ms = 0;
        Duration input_wait{};
        Duration connected_for{};
        protocol::Role role{};
        bool idle = false;
    };

    struct Body {
        Point position;
        std::int32_t health = 0;
    };

    protocol::PlayerInfo info;
    game::Score score{};
    std::optional<Connection> connection{};  // A bot has none.
    std::optional<Body> body{};              // Nobody has one in the room, or while they load the map.
};

struct ServerStatus {
    // Listing the players takes time in proportion to their number, so it is done only on request.
    enum class Detail : std::uint8_t { summary, with_players };

    std::string name;
    std::string map;
    game::ModeId mode{};
    protocol::Phase phase{};
    std::size_t people = 0;
    std::size_t bots = 0;
    std::int32_t max_people = 0;
    bool has_password = false;
    bool asleep = false;
    Shedding shedding{};
    std::size_t threads = 1;  // That serve the clients.
    Counters counters;
    // The names and values of the variables that anyone may know.
    std::vector<std::pair<std::string, std::string>> public_settings{};
    std::vector<PlayerStatus> players{};  // In order of id. It is empty in a summary.
};

}  // namespace shrapnel::server
