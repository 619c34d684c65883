// The addresses that a friend could use: those of this machine, that of its router, and sv_public_address.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "engine/io/devices.hpp"

namespace shrapnel::ui {

// Where a browser gets the game.
struct BrowserLink {
    std::string url{};  // Empty if browsers cannot join.
    Bitmap qr_code{};
};

struct ShareAddress {
    // Who can reach the address, in the order of an invite. `configured` is sv_public_address.
    enum class Network : std::uint8_t { configured, internet, lan, vpn, this_machine };

    Network network = Network::lan;
    std::string host;                         // An IP address or a name. An IPv6 address is in brackets.
    std::optional<std::uint16_t> own_port{};  // Set if it need not be the server's.
    BrowserLink browser{};

    const char* label() const {
        constexpr std::array labels{"Public", "Internet", "LAN", "VPN", "This PC"};
        return labels[static_cast<std::size_t>(network)];
    }
    bool is_ipv6() const { return host.starts_with('['); }
    std::string text(std::uint16_t port) const {
        return host + ":" + std::to_string(own_port.value_or(port));
    }
};

// The state of the port forwarding that the router was asked for.
struct PortMappingStatus {
    enum class State : std::uint8_t { off, asking, open, failed };

    State state = State::off;
    std::string text;  // The address to share, or why there is none.
    BrowserLink browser{};
};

}  // namespace shrapnel::ui
