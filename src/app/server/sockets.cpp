#include "app/server/sockets.hpp"

#include "engine/text.hpp"
#include "platform/tcp/tcp_server.hpp"
#include "protocol/discovery.hpp"

namespace shrapnel::app {
namespace {

using net::Address;
using net::Family;

// SDL_net makes one system call for each datagram that it sends, and three for each that it receives. Asio's
// socket makes one for a batch.
constexpr int max_players_on_sdl = 32;

class ProbesOnly final : public net::Transport {
public:
    explicit ProbesOnly(std::unique_ptr<net::Transport> socket) : socket_{std::move(socket)} {}

    std::string_view name() const override { return socket_->name(); }
    Address local_address() const override { return socket_->local_address(); }
    void send(const net::Datagram& /*datagram*/) override {}
    std::optional<net::Datagram> receive() override {
        auto datagram = socket_->receive();
        if (datagram && (!net::unpack<protocol::Probe>(datagram->packet.view()) || !is_near(datagram->peer)))
            datagram->packet = {};
        return datagram;
    }
    Duration waited() const override { return socket_->waited(); }
    // Probes are repeated, so an overflow is harmless.
    std::size_t capacity() const override { return SIZE_MAX; }
    std::intptr_t handle() const override { return socket_->handle(); }

private:
    // Some VPNs for games hand out public addresses, so any address in one of this machine's subnets counts
    // too.
    bool is_near(const Address& peer) const {
        return reach_of(peer, "") != net::Reach::internet ||
               std::ranges::any_of(interfaces_, [&](const platform::InterfaceAddress& own) {
                   return own.address.family == Family::v4 &&
                          own.broadcast(own.address) == own.broadcast(peer);
               });
    }

    std::unique_ptr<net::Transport> socket_;
    std::vector<platform::InterfaceAddress> interfaces_ = platform::interface_addresses();
};

tl::unexpected<std::string> cannot_listen(const Address& address, std::error_code error) {
    if (error == std::errc::address_in_use) {
        return fail("UDP port {} is already in use; stop the other server or pick another port",
                    address.port);
    }
    if (error == std::errc::address_not_available)
        return fail("{} is not an address of this machine", address.ip_text());
    return fail("cannot listen on {}: {}", address.text(), error.message());
}

Result<net::Transports> open_both_families(std::uint16_t port, bool with_sdl, Log& log,
                                           const OpenSocket& open) {
    auto v4 = open({Family::v4, {}, port}, with_sdl);
    if (!v4) return cannot_listen({Family::v4, {}, port}, v4.error());
    const Address v6_address{Family::v6, {}, (*v4)->local_address().port};
    auto v6 = open(v6_address, false);
    if (!v6 && v6.error() == std::errc::address_in_use) return cannot_listen(v6_address, v6.error());
    net::Transports sockets;
    sockets.add(std::move(*v4));
    if (v6) sockets.add(std::move(*v6));
    if (!v6) log.info("this machine has no IPv6 ({}); using IPv4 only", v6.error().message());
    return sockets;
}

Result<net::Transports> open_configured_sockets(const server::Settings& settings, const NetSettings& net,
                                                Log& log, const OpenSocket& open) {
    const auto port = static_cast<std::uint16_t>(*settings.port);
    const auto address = bind_address(settings.bind, port);
    if (trim(*settings.bind).empty() || (address && address->ip_text() == "::")) {
        const bool with_sdl = *net.transport == "sdl" ||
                              (*net.transport == "auto" && *settings.max_players <= max_players_on_sdl);
        return open_both_families(port, with_sdl, log, open);
    }
    if (!address) return fail(address);
    const bool with_sdl = *net.transport == "sdl";
    if (with_sdl && address->ip_text() != "0.0.0.0")
        return fail("SDL_net cannot bind to one address; set net_transport to auto");
    auto socket = open(*address, with_sdl);
    if (!socket) return cannot_listen(*address, socket.error());
    net::Transports sockets;
    sockets.add(std::move(*socket));
    return sockets;
}

}  // namespace

Result<Address> bind_address(const TextVariable& variable, std::uint16_t port) {
    std::string text = *variable;
    std::erase_if(text, [](char letter) { return letter == '[' || letter == ']' || letter == ' '; });
    auto address = platform::parse_ip(text == "localhost" ? "127.0.0.1" : text);
    if (!address)
        return fail("{}: cannot bind to \"{}\": it is not an IP address", variable.about().name, *variable);
    address->port = port;
    return *address;
}

platform::Socket open_socket(const Address& local, bool with_sdl) {
    return with_sdl ? platform::open_sdl_udp(local.port)
                    : platform::open_asio_udp(local, platform::Purpose::server);
}

Result<net::Transports> open_server_sockets(const server::Settings& settings, const NetSettings& net,
                                            Log& log, const OpenSocket& open) {
    // For port 0 the system picks a number that is free for the first socket. The same number may still be
    // taken for IPv6, or for TCP, which RCON needs.
    const auto open_if_free_for_tcp = [&](const Address& local, bool with_sdl) -> platform::Socket {
        platform::Socket socket = open(local, with_sdl);
        if (socket && local.port == 0 && !platform::is_tcp_port_free((*socket)->local_address().port))
            return tl::unexpected{std::make_error_code(std::errc::address_in_use)};
        return socket;
    };
    constexpr int max_tries = 16;
    for (int tries = 0; *settings.port == 0 && tries < max_tries; ++tries) {
        if (auto sockets = open_configured_sockets(settings, net, log, open_if_free_for_tcp)) return sockets;
    }
    return open_configured_sockets(settings, net, log, open);
}

std::unique_ptr<net::Transport> open_discovery_socket(const Address& game, Log& log) {
    if (game.family != Family::v4 || reach_of(game, "") == net::Reach::this_machine) return nullptr;
    for (int step = 0; step < protocol::discovery_ports; ++step) {
        if (auto socket =
                platform::open_sdl_udp(static_cast<std::uint16_t>(protocol::first_discovery_port + step)))
            return std::make_unique<ProbesOnly>(std::move(*socket));
    }
    log.warn("the {} UDP ports from {} are all in use, so lobbies on the LAN may not list this server",
             protocol::discovery_ports, protocol::first_discovery_port);
    return nullptr;
}

}  // namespace shrapnel::app
