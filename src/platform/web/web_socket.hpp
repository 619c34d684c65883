// The browser's WebSocket. Each binary message is one datagram.
#pragma once

#include <deque>
#include <functional>

#include "net/socket_status.hpp"
#include "net/tcp/backlog_guard.hpp"
#include "net/transport.hpp"

namespace shrapnel::platform {

class WebSocket {
public:
    // `on_event` is called by the browser when a connection has opened, and after each message.
    WebSocket(std::string url, std::function<void()> on_event)
        : url_{std::move(url)}, on_event_{std::move(on_event)} {}
    WebSocket(const WebSocket&) = delete;
    WebSocket& operator=(const WebSocket&) = delete;
    ~WebSocket() { close(); }

    // Begins a new connection, in place of any other.
    void open();
    // What has been sent is still delivered.
    void close();
    const net::SocketStatus& status() const { return status_; }

    // A packet that cannot be sent at once is lost.
    void send(net::Packet packet);
    std::optional<net::Packet> receive();

private:
    void on_message(ByteView bytes);

    std::string url_;
    std::function<void()> on_event_;
    int handle_ = 0;  // Zero while there is no connection.
    net::SocketStatus status_;
    net::BacklogGuard backlog_;
    std::deque<net::Packet> received_;
};

}  // namespace shrapnel::platform
