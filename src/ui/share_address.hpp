// The addresses that a friend could use: those of this machine, and that of its router.
#pragma once

#include <cstdint>
#include <string>

#include "engine/io/devices.hpp"

namespace shrapnel::ui {

// Where a browser gets the game.
struct BrowserLink {
    std::string url{};  // Empty if browsers cannot join.
    Bitmap qr_code{};
};

struct ShareAddress {
    const char* network = "";  // Who can reach the address, such as "LAN".
    std::string host;          // An IP address. An IPv6 address is in brackets.
    BrowserLink browser{};

    const char* label() const { return network; }
    std::string text(std::uint16_t port) const { return host + ":" + std::to_string(port); }
};

// The state of the port forwarding that the router was asked for.
struct PortMappingStatus {
    enum class State : std::uint8_t { off, asking, open, failed };

    State state = State::off;
    std::string text;  // The address to share, or why there is none.
    BrowserLink browser{};
};

}  // namespace shrapnel::ui
