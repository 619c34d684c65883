// The figures that --report writes.
#pragma once

#include <optional>
#include <string>

#include "client/snapshot/snapshot_client.hpp"
#include "engine/measure/histogram.hpp"
#include "server/server.hpp"

namespace shrapnel::app {

struct ServerFigures {
    server::Counters counters;
    std::uint64_t frames_late = 0;
    Histogram frame_work;
};

struct ClientFigures {
    std::uint64_t joined = 0;
    std::uint64_t dropped = 0;
    client::PlayStats play;
};

// A process that hosts or joins several times reports the sums.
struct Report {
    std::string transport = "none";
    std::optional<ServerFigures> server;
    std::optional<ClientFigures> client;

    std::string json() const;
};

}  // namespace shrapnel::app
