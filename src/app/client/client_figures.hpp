// What a report says of the client's connections.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "client/play_stats.hpp"

namespace shrapnel::app {

struct ClientFigures {
    std::string transport = "none";
    std::uint64_t joined = 0;
    std::uint64_t dropped = 0;
    std::uint64_t reconnects = 0;  // Automatic ones.
    client::PlayStats play;

    // Adds all but the transport, which a report names once for the server and the client.
    void add_to(nlohmann::ordered_json& report) const;
};

}  // namespace shrapnel::app
