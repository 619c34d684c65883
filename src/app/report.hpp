// The figures that --report writes.
#pragma once

#include <optional>
#include <string>

#include "app/client/client_figures.hpp"
#include "app/server/server_thread.hpp"

namespace shrapnel::app {

// A process that hosts or joins several times reports the sums.
struct Report {
    std::optional<ServerFigures> server;
    ClientFigures client;
    bool has_client = true;  // A dedicated server leaves the client's figures out.

    std::string json() const;
};

}  // namespace shrapnel::app
