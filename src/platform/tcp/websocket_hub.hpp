// The open WebSockets of the game's port. Each binary message is one datagram.
//
// The hub takes no part in the handshake. It tells players from junk by what the server sends them.
#pragma once

#include <map>

#include "platform/tcp/web_connection.hpp"
#include "platform/tcp/websocket_queues.hpp"

namespace shrapnel::platform {

// It belongs to the port's thread, and must outlive that thread's work.
class WebSocketHub {
public:
    // A socket is closed once the server has had no sealed datagram for it for this long,
    static constexpr Duration idle_timeout = 10s;
    // or after it has sent this many messages with no reply. Before its handshake is done, it may send fewer.
    static constexpr int max_unanswered = 256;
    static constexpr int max_unanswered_at_first = 16;

    explicit WebSocketHub(WebSocketQueues& queues) : queues_{queues} {}

    // The peer's address must be the player's.
    void add(const TcpPeerPtr& peer, const UpgradeRequest& request);
    // Sends what the server has queued.
    void flush();
    // Each socket sends what it holds, and then closes in order.
    void close_all();
    bool empty() const { return sockets_.empty(); }

private:
    class Socket;

    WebSocketQueues& queues_;
    std::map<net::Address, std::shared_ptr<Socket>> sockets_;
};

}  // namespace shrapnel::platform
