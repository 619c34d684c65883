// The pages /metrics and /healthz.
#pragma once

#include "platform/tcp/tcp_server.hpp"

namespace shrapnel::app {

// A platform::HttpHandler.
struct MetricsEndpoint {
    // Returns nothing if the server does not answer.
    std::function<std::optional<std::string>()> metrics;
    std::function<bool()> healthy;

    platform::HttpResponse operator()(const std::optional<platform::HttpRequest>& request) const;
};

}  // namespace shrapnel::app
