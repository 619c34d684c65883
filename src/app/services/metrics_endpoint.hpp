// As much of HTTP as /metrics and /healthz need.
#pragma once

#include "app/services/tcp_service.hpp"

namespace shrapnel::app {

struct MetricsEndpoint {
    static constexpr Duration time_to_ask = 5s;
    static constexpr std::size_t max_request_bytes = 8192;

    // Nothing if the server does not answer.
    std::function<std::optional<std::string>()> metrics;
    std::function<bool()> healthy;

    // As TcpService::Attend.
    Duration operator()(Time now, TcpConnections connections) const;
    std::string respond(std::string_view request) const;
};

}  // namespace shrapnel::app
