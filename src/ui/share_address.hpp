// The addresses that a friend could use: those of this machine, and that of its router.
#pragma once

#include <array>

#include "client/joining/known_servers.hpp"

namespace shrapnel::ui {

struct ShareAddress {
    net::Address address;  // Its port is not set.
    net::Reach reach{};

    const char* label() const {
        return std::array{"This PC", "Link", "LAN", "VPN", "Internet"}[static_cast<std::size_t>(reach)];
    }
    std::string text(std::uint16_t port) const { return net::Endpoint{address.ip_text(), port}.text(); }
};

struct RouterNews {
    enum class State : std::uint8_t { off, asking, open, failed };

    State state = State::off;
    std::string text;  // The address to share, or why there is none.

    bool operator==(const RouterNews&) const = default;
};

}  // namespace shrapnel::ui
