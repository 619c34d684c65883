// Which sockets a server or a client gets.
#pragma once

#include <functional>

#include "engine/console/variable.hpp"
#include "engine/io/log.hpp"
#include "platform/network/udp.hpp"
#include "server/settings.hpp"

namespace shrapnel::app {

struct NetSettings {
    ChoiceVariable transport{
        {"net_transport",
         "The library for IPv4. auto is SDL_net, or Asio with sv_bind, over 64 players or a swarm."},
        {"auto", "sdl", "asio"}};
    BoolVariable lan_discovery{
        {"net_lan_discovery",
         "The lobby searches the LAN, and a server that is started can be found there on any port.",
         VariableFlags::saved},
        true};
    BoolVariable upnp{
        {"net_upnp", "While hosting, has the router forward the port, through UPnP.", VariableFlags::saved},
        false};
    IntVariable upnp_lease{
        {"net_upnp_lease",
         "For how many seconds at a time; it is renewed halfway. Read when the router is first asked."},
        600,
        4,
        86400};

    TextVariable rcon_bind{
        {"rcon_bind", "The IP address for RCON, on the game's port number over TCP. It is plain text."},
        "127.0.0.1",
        64};
    IntVariable metrics_port{
        {"metrics_port", "The TCP port for /metrics and /healthz; 0 is none."}, 0, 0, UINT16_MAX};
    TextVariable metrics_bind{{"metrics_bind", "The IP address for that port."}, "127.0.0.1", 64};

    std::vector<Variable*> variables() {
        return {&transport, &lan_discovery, &upnp, &upnp_lease, &rcon_bind, &metrics_port, &metrics_bind};
    }
};

// The IP address that a variable names.
Result<net::Address> bind_address(const TextVariable& variable, std::uint16_t port);

// Opens one of a server's sockets, with SDL_net or with Asio.
using OpenSocket = std::function<platform::Socket(const net::Address& local, bool with_sdl)>;

platform::Socket open_socket(const net::Address& local, bool with_sdl);

// Unless sv_bind names an address: IPv4, and IPv6 on the same port if the machine has it.
Result<net::Transports> open_server_sockets(const server::Settings& settings, const NetSettings& net,
                                            Log& log, const OpenSocket& open = open_socket);

// A socket on which a server hears the probes of lobbies on its networks, and nothing else. It answers from
// `game`, its IPv4 socket, whose address they thus learn. Null if that cannot be reached from the LAN.
std::unique_ptr<net::Transport> open_discovery_socket(const net::Address& game, Log& log);

// One for each family among `candidates`, from which those that cannot be reached are taken out.
Result<net::Transports> open_client_sockets(std::vector<net::Address>& candidates, bool with_sdl);

}  // namespace shrapnel::app
