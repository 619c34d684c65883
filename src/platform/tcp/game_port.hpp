// The TCP port with the game's number. It serves the browser client's files, WebSockets and RCON, which it
// tells apart by a connection's first bytes. It has a thread of its own, so no peer can hold up a frame.
//
// The web and RCON each have their own addresses. The port listens on all of them, and offers a connection
// only the services that would have accepted it at the address that it came to.
#pragma once

#include <vector>

#include "net/tcp/shared_port.hpp"
#include "platform/tcp/tcp_server.hpp"
#include "platform/tcp/web_request.hpp"
#include "platform/tcp/websocket_queues.hpp"

namespace shrapnel::platform {

struct GamePortSetup {
    // A service with no address is switched off. An IPv6 address never stands for IPv4 ones.
    std::vector<net::Address> rcon_addresses;
    std::vector<net::Address> web_addresses;
    WebHandler web_handler;
    std::int64_t download_bytes_per_second = 1;
    net::ConnectionLimits limits;
    // A proxy's connections are not limited by its address.
    std::function<bool(const net::Address&)> is_proxy;
};

class GamePort {
public:
    // For each service, why it cannot listen on one of its addresses.
    struct Outcome {
        Result<> rcon;
        Result<> web;
    };

    GamePort(StreamHandler rcon_handler, std::shared_ptr<WebSocketQueues> websockets);
    GamePort(const GamePort&) = delete;
    GamePort& operator=(const GamePort&) = delete;
    // Waits a moment for the WebSockets to deliver what the server sent last.
    ~GamePort();

    // A service whose addresses are unchanged keeps its connections.
    Outcome configure(GamePortSetup setup);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace shrapnel::platform
