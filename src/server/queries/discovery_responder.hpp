// Answers the probes with which lobbies ask what is being played.
#pragma once

#include "engine/measure/rate_limit.hpp"
#include "protocol/discovery.hpp"
#include "server/queries/server_status.hpp"

namespace shrapnel::server {

class DiscoveryResponder {
public:
    // `instance` lets a lobby recognise one server that it reaches by several addresses.
    DiscoveryResponder(std::uint32_t instance, net::Version version)
        : instance_{instance}, version_{std::move(version)} {}

    // Returns false if the probe is over the rate limit.
    bool receive(Time arrived, const net::Address& from, const protocol::Probe& probe);
    bool has_pending() const { return !pending_.empty(); }
    // Each answer says how long its probe waited here, so that the lobby can take that off the ping.
    void answer_pending(Time now, const ServerStatus& server, net::Outbox& outbox);

private:
    struct PendingProbe {
        Time arrived;
        net::Address from;
        net::Token token = 0;
    };

    std::uint32_t instance_;
    net::Version version_;
    RateLimit total_limit_{200, 1ms};
    std::vector<RateLimit> address_limits_ = std::vector(256, RateLimit{40, 50ms});  // By the address's hash.
    std::vector<PendingProbe> pending_;
};

}  // namespace shrapnel::server
