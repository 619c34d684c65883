// Which sockets a server or a client gets.
#pragma once

#include <functional>

#include "engine/console/variable.hpp"
#include "engine/outside/log.hpp"
#include "platform/network/udp.hpp"
#include "server/settings.hpp"

namespace shrapnel::app {

struct NetSettings {
    ChoiceVariable transport{
        {"net_transport",
         "The library for IPv4. auto is SDL_net, or Asio with sv_bind, over 64 players or a swarm."},
        {"auto", "sdl", "asio"}};
    IntVariable lan_discovery{
        {"net_lan_discovery", "The game never searches the LAN, so only 0 is accepted."}, 0, 0, 0};
    IntVariable upnp{
        {"net_upnp", "The game never asks a router to open its port, so only 0 is accepted."}, 0, 0, 0};

    TextVariable rcon_bind{
        {"rcon_bind", "The IP address for RCON, on the game's port number over TCP. It is plain text."},
        "127.0.0.1",
        64};
    IntVariable metrics_port{
        {"metrics_port", "The TCP port for /metrics and /healthz; 0 is none."}, 0, 0, UINT16_MAX};
    TextVariable metrics_bind{{"metrics_bind", "The IP address for that port."}, "127.0.0.1", 64};

    std::vector<Variable*> variables() {
        return {&transport, &lan_discovery, &upnp, &rcon_bind, &metrics_port, &metrics_bind};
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

// One for each family among `candidates`, from which those that cannot be reached are taken out.
Result<net::Transports> open_client_sockets(std::vector<net::Address>& candidates, bool with_sdl);

}  // namespace shrapnel::app
