// The client part's network on the desktop: UDP sockets and the system's resolver.
#pragma once

#include <atomic>

#include "app/client/environment.hpp"
#include "app/server/net_settings.hpp"

namespace shrapnel::app {

class UdpNetwork final : public ClientNetwork {
public:
    explicit UdpNetwork(const NetSettings& settings) : settings_{settings} {}

    std::unique_ptr<net::Lookup> look_up(const net::Endpoint& server) override;
    Result<net::Transports> open_to(std::vector<net::Address>& candidates) override;
    net::Transports open_for_queries() override;
    std::vector<net::Address> lan_broadcasts() override;

private:
    const NetSettings& settings_;
    // `open_to` may run on the network thread, which must not read variables. So `look_up`, which comes
    // before it, copies net_transport.
    std::atomic<bool> with_sdl_ = true;
};

// Opens one socket for each family among `candidates`, and removes the candidates that cannot be reached.
Result<net::Transports> open_client_sockets(std::vector<net::Address>& candidates, bool with_sdl);

}  // namespace shrapnel::app
