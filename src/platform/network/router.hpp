// The home router, through UPnP. Every call may block for seconds.
#pragma once

#include <chrono>
#include <memory>

#include "engine/result.hpp"

namespace shrapnel::platform {

class Router {
public:
    struct Refusal {
        bool port_taken = false;
        std::string why;
    };

    // Null if none answers. `from` is the IPv4 address of this machine to ask from, or empty for any.
    static std::unique_ptr<Router> find(const std::string& from);
    Router(const Router&) = delete;
    Router& operator=(const Router&) = delete;
    ~Router();

    // As the router gives it; empty if it has none.
    std::string outer_address() const;
    // This machine's, on the router's network.
    const std::string& inner_address() const;
    // For UDP. To ask again renews it.
    tl::expected<void, Refusal> forward(std::uint16_t outer_port, std::uint16_t inner_port,
                                        std::chrono::seconds lease) const;
    void stop_forwarding(std::uint16_t outer_port) const;

private:
    struct State;
    Router();
    std::unique_ptr<State> state_;
};

}  // namespace shrapnel::platform
