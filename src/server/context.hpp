// What all parts of the server have in common: the settings, the time, and the places where output goes.
#pragma once

#include <functional>

#include "engine/io/log.hpp"
#include "engine/measure/frame_timer.hpp"
#include "engine/measure/stall_detector.hpp"
#include "net/datagram.hpp"
#include "server/counters.hpp"
#include "server/events.hpp"
#include "server/settings.hpp"

namespace shrapnel::server {

// A calendar time, in seconds since 1970. Bans use it, because they outlast the process.
using Date = std::chrono::sys_seconds;

struct Context {
    Log& log;
    Settings settings;
    Time now;  // As given to the current call of Server::receive or Server::update.
    std::function<Date()> calendar;

    net::Outbox outbox{};
    std::vector<ServerEvent> events{};
    Counters counters{};
    FrameTimer timer{};
    StallDetector stalls{};

    // For timeouts. A stall of the server's own is not counted.
    Duration waited_since(Time event) const { return stalls.waited_since(event, now); }
};

}  // namespace shrapnel::server
