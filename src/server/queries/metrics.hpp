// A server's figures in Prometheus's text format.
#pragma once

#include "engine/measure/frame_timer.hpp"
#include "server/queries/server_status.hpp"

namespace shrapnel::server {

// What only the program that drives the server knows.
struct DriverFigures {
    std::string release;
    const FrameHistograms& times;
    std::uint64_t frames_late = 0;
    std::size_t saves_waiting = 0;
    std::uint64_t saves_lost = 0;
};

// `status` must include the players.
std::string metrics_text(const ServerStatus& status, const DriverFigures& figures);

}  // namespace shrapnel::server
