// Opens a server's UDP sockets.
#pragma once

#include <functional>

#include "app/server/net_settings.hpp"
#include "engine/io/log.hpp"
#include "platform/network/udp.hpp"
#include "server/settings.hpp"

namespace shrapnel::app {

// The IP address that a variable names.
Result<net::Address> bind_address(const TextVariable& variable, std::uint16_t port);

// Opens one of a server's sockets, with SDL_net or with Asio.
using OpenSocket = std::function<platform::Socket(const net::Address& local, bool with_sdl)>;

platform::Socket open_socket(const net::Address& local, bool with_sdl);

// Opens one socket if sv_bind names an address. Otherwise it opens IPv4, and IPv6 on the same port if the
// machine has it. For port 0 it looks for a number that is free for TCP as well.
Result<net::Transports> open_server_sockets(const server::Settings& settings, const NetSettings& net,
                                            Log& log, const OpenSocket& open = open_socket);

// Opens a socket that receives the probes of lobbies on the server's networks, and nothing else. The server
// answers from `game`, its IPv4 socket, so the lobbies learn that address. Returns null if `game` cannot be
// reached from the LAN.
std::unique_ptr<net::Transport> open_discovery_socket(const net::Address& game, Log& log);

}  // namespace shrapnel::app
