// An address of this machine that a friend could use.
#pragma once

#include <array>

#include "client/known_servers.hpp"

namespace shrapnel::ui {

struct ShareAddress {
    net::Address address;  // Its port is not set.
    net::Reach reach{};

    const char* label() const {
        return std::array{"This PC", "Link", "LAN", "VPN", "Internet"}[static_cast<std::size_t>(reach)];
    }
    std::string text(std::uint16_t port) const { return net::Endpoint{address.ip_text(), port}.text(); }
};

}  // namespace shrapnel::ui
