// Finds out which program listens on a port.
#pragma once

#include <cstdint>

namespace shrapnel::platform {

enum class PortKind : std::uint8_t { udp, tcp };

// Whether a socket is bound to the port, at any address, and may be a Shrapnel server's. That is so if its
// process has this program's name, or if this user may not inspect its process.
bool may_be_held_by_a_server(PortKind kind, std::uint16_t port);

}  // namespace shrapnel::platform
