// Chooses which addresses the host should give to friends, and makes the invite of them.
#pragma once

#include <span>
#include <vector>

#include "net/invite.hpp"
#include "ui/share_address.hpp"

namespace shrapnel::app {

// Returns up to six addresses of this machine, IPv4 and the nearest network first, and then `public_address`
// unless that is empty. Loopback is listed only if the machine has nothing else. `bound` holds the addresses
// of the server's sockets; if it is empty, any address will do.
std::vector<ui::ShareAddress> share_addresses(std::span<const net::Address> bound,
                                              std::string_view public_address);

// Up to `max_count` addresses at which `sockets`, which are bound to all addresses, can be reached from other
// machines.
std::vector<net::Address> own_addresses(std::span<const net::Address> sockets, std::size_t max_count);

// Has sv_public_address first, then the router's address, then those on the internet, the LAN and a VPN.
net::Invite make_invite(std::span<const ui::ShareAddress> shares, std::uint16_t port,
                        const ui::PortMappingStatus& router, const std::optional<net::Fingerprint>& key);

// `address` is a host and a port.
ui::BrowserLink browser_link(const std::string& address);

// What `addresses` prints, and what `addresses --json` does.
std::vector<std::string> address_lines(std::span<const ui::ShareAddress> shares, std::uint16_t port,
                                       const ui::PortMappingStatus& router, const std::string& invite);
std::string addresses_json(std::span<const ui::ShareAddress> shares, const ui::PortMappingStatus& router,
                           const std::string& invite);

}  // namespace shrapnel::app
