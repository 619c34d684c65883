// The home router, through UPnP. Every call may block for seconds.
#pragma once

#include <chrono>
#include <memory>

#include "engine/result.hpp"

namespace shrapnel::platform {

class Router {
public:
    enum class Protocol : std::uint8_t { udp, tcp };

    struct Error {
        bool port_taken = false;
        std::string reason;
    };

    // Returns null if no router answers. `from` is the IPv4 address of this machine to ask from, or empty for
    // any.
    static std::unique_ptr<Router> find(const std::string& from);
    Router(const Router&) = delete;
    Router& operator=(const Router&) = delete;
    ~Router();

    // The router's address on the internet side, as it reports it. Empty if it has none.
    std::string external_address() const;
    // This machine's address on the router's network.
    const std::string& internal_address() const;
    // Forwards a port. Calling it again renews the lease.
    tl::expected<void, Error> forward(Protocol protocol, std::uint16_t external_port,
                                      std::uint16_t internal_port, std::chrono::seconds lease) const;
    void stop_forwarding(Protocol protocol, std::uint16_t external_port) const;

private:
    struct State;
    Router();
    std::unique_ptr<State> state_;
};

}  // namespace shrapnel::platform
