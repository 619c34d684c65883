#include "app/run/udp_network.hpp"

#include <algorithm>

#include "platform/network/udp.hpp"

namespace shrapnel::app {
namespace {

// The sockets have one port number if they can, because a guest who takes over serves on them.
platform::Socket open_beside(const net::Transports& others, net::Family family, bool with_sdl) {
    const auto open = [&](std::uint16_t port) {
        return with_sdl && family == net::Family::v4
                   ? platform::open_sdl_udp(port)
                   : platform::open_asio_udp({family, {}, port}, platform::Purpose::client);
    };
    if (others.members().empty()) return open(0);
    platform::Socket socket = open(others.members().front()->local_address().port);
    return socket ? std::move(socket) : open(0);
}

}  // namespace

std::unique_ptr<net::Lookup> UdpNetwork::look_up(const net::Endpoint& server) {
    with_sdl_ = *settings_.transport != "asio";
    return platform::look_up(server);
}

Result<net::Transports> UdpNetwork::open_to(std::vector<net::Address>& candidates) {
    auto sockets = open_client_sockets(candidates, with_sdl_);
    for (const net::Family family : {net::Family::v4, net::Family::v6}) {
        if (!sockets || sockets->route_to({family})) continue;
        if (auto socket = open_beside(*sockets, family, with_sdl_)) sockets->add(std::move(*socket));
    }
    return sockets;
}

net::Transports UdpNetwork::open_for_queries() {
    net::Transports sockets;
    if (auto v4 = platform::open_sdl_udp(0)) sockets.add(std::move(*v4));
    if (auto v6 = platform::open_asio_udp({net::Family::v6}, platform::Purpose::client))
        sockets.add(std::move(*v6));
    return sockets;
}

std::vector<net::Address> UdpNetwork::lan_broadcasts() {
    std::vector<net::Address> broadcasts;
    if (!*settings_.lan_discovery) return broadcasts;
    for (const platform::InterfaceAddress& own : platform::interface_addresses()) {
        const net::Address broadcast = own.broadcast(own.address);
        if (own.address.family == net::Family::v4 && std::ranges::count(broadcasts, broadcast) == 0)
            broadcasts.push_back(broadcast);
    }
    return broadcasts;
}

Result<net::Transports> open_client_sockets(std::vector<net::Address>& candidates, bool with_sdl) {
    net::Transports sockets;
    std::string problem;
    for (const net::Address& candidate : candidates) {
        if (sockets.route_to(candidate)) continue;
        auto socket = open_beside(sockets, candidate.family, with_sdl);
        if (socket) {
            sockets.add(std::move(*socket));
        } else {
            problem = fmt::format("Cannot open a socket to reach {}: {}.", candidate.text(),
                                  socket.error().message());
        }
    }
    std::erase_if(candidates, [&](const net::Address& candidate) { return !sockets.route_to(candidate); });
    if (candidates.empty()) return tl::unexpected{problem};
    return sockets;
}

}  // namespace shrapnel::app
