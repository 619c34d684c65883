// UDP sockets and name look-up.
#pragma once

#include <memory>
#include <string>
#include <system_error>
#include <vector>

#include "net/transport.hpp"

namespace shrapnel::platform {

using Socket = tl::expected<std::unique_ptr<net::Transport>, std::error_code>;

// A server's socket replies from the address that the peer sent to.
enum class Purpose : std::uint8_t { server, client };

// Port 0 picks a free port. SDL_net knows only IPv4, always binds every address, and leaves it to the
// system which address a reply comes from. The server-only build has no SDL_net, and uses Asio here too.
Socket open_sdl_udp(std::uint16_t port);
// An IPv6 socket takes only IPv6, so that an IPv4 socket can have the same port.
Socket open_asio_udp(const net::Address& local, Purpose purpose);

// Returns nothing unless `text` is an IP address.
std::optional<net::Address> parse_ip(const std::string& text);
// An IP address is answered at once; a name is looked up on a thread of its own.
std::unique_ptr<net::Lookup> look_up(const net::Endpoint& endpoint);

struct InterfaceAddress {
    std::string interface_name;
    net::Address address;
    std::array<std::uint8_t, 4> mask{};  // The IPv4 netmask. For loopback it is all ones.
    // False if Windows knows no router there, as on the networks that it makes for virtual machines.
    bool has_gateway = true;

    // The broadcast address of the IPv4 network that `member` would be in under this mask. It is computed,
    // since an interface may have been set up with none.
    net::Address broadcast(const net::Address& member) const {
        net::Address all{net::Family::v4};
        for (std::size_t at = 0; at < mask.size(); ++at)
            all.ip[at] = static_cast<std::uint8_t>(member.ip[at] | ~mask[at]);
        return all;
    }
};

// The addresses of the network interfaces that are up.
std::vector<InterfaceAddress> interface_addresses();

}  // namespace shrapnel::platform
