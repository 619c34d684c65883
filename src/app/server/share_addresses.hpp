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

// `address` is a host and a port.
ui::BrowserLink browser_link(const std::string& address);

// What `addresses` prints, and what `addresses --json` does.
std::vector<std::string> address_lines(std::span<const ui::ShareAddress> shares, std::uint16_t port,
                                       const ui::PortMappingStatus& router);
std::string addresses_json(std::span<const ui::ShareAddress> shares, std::uint16_t port,
                           const ui::PortMappingStatus& router);

}  // namespace shrapnel::app
