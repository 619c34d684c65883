// The home router, through UPnP or NAT-PMP. Every call may block for seconds.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>

#include "engine/result.hpp"

namespace shrapnel::platform {

class Router {
public:
    enum class Protocol : std::uint8_t { udp, tcp };

    struct Forwarding {
        Protocol protocol = Protocol::udp;
        std::uint16_t external_port = 0;
        std::uint16_t internal_port = 0;
        std::chrono::seconds lease{};
    };

    struct Error {
        bool port_taken = false;
        std::string reason;
    };

    virtual ~Router() = default;

    // The router's address on the internet side, as it reports it. Empty if it has none.
    virtual std::string external_address() const = 0;
    // This machine's address on the router's network.
    virtual const std::string& internal_address() const = 0;
    // Returns what was granted, which may have another external port or lease. Asking again renews the lease.
    virtual tl::expected<Forwarding, Error> forward(const Forwarding& wanted) const = 0;
    virtual void stop_forwarding(const Forwarding& granted) const = 0;
};

// Each returns null if no router answers. `from` is the IPv4 address of this machine that ports are to be
// forwarded to, or empty for any.
std::unique_ptr<Router> find_upnp_router(const std::string& from);
std::unique_ptr<Router> find_nat_pmp_router(const std::string& from);

}  // namespace shrapnel::platform
