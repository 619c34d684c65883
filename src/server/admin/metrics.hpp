// A server's figures in Prometheus's text format.
#pragma once

#include "engine/measure/frame_timer.hpp"
#include "server/server.hpp"

namespace shrapnel::server {

// What only its driver knows.
struct DriverFigures {
    std::string release;
    const FrameHistograms& times;
    std::uint64_t frames_late = 0;
    std::size_t saves_waiting = 0;
    std::uint64_t saves_lost = 0;
};

std::string metrics_text(const Server& server, const DriverFigures& figures);

}  // namespace shrapnel::server
