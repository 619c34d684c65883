// Chooses which of this machine's addresses the host should give to friends.
#pragma once

#include <span>
#include <vector>

#include "net/address.hpp"
#include "ui/share_address.hpp"

namespace shrapnel::app {

// Returns up to five addresses, IPv4 and the nearest network first. Loopback is listed only if there is
// nothing else. `bound` holds the addresses of the server's sockets; if it is empty, any address will do.
std::vector<ui::ShareAddress> share_addresses(std::span<const net::Address> bound);

}  // namespace shrapnel::app
