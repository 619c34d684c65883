// What all parts of the server have in common: the settings, the time, and the places where output goes.
#pragma once

#include <functional>

#include "engine/io/log.hpp"
#include "engine/measure/frame_timer.hpp"
#include "engine/measure/stall_detector.hpp"
#include "net/datagram.hpp"
#include "server/counters.hpp"
#include "server/date.hpp"
#include "server/events.hpp"
#include "server/settings.hpp"

namespace shrapnel::server {

struct Context {
    Log& log;
    Settings settings;  // Those in force: `own_settings`, and over them the round's.
    Time now;           // As given to the current call of Server::receive or Server::update.
    std::function<Date()> calendar;

    net::Outbox outbox{};
    std::vector<ServerEvent> events{};
    Counters counters{};
    FrameTimer timer{};
    StallDetector stalls{};
    Settings own_settings = settings;  // As the admin has set them.

    // The overrides must have passed MatchConfig::check.
    void use_overrides(const Overrides& overrides) {
        settings = own_settings;
        apply_overrides(overrides, settings);
    }

    // For timeouts. A stall of the server's own is not counted.
    Duration waited_since(Time event) const { return stalls.waited_since(event, now); }
};

}  // namespace shrapnel::server
