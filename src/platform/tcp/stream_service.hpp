// Serves connections as plain byte streams, to one StreamHandler.
#pragma once

#include <array>

#include "platform/tcp/peer.hpp"
#include "platform/tcp/tcp_server.hpp"

namespace shrapnel::platform {

// It belongs to the thread of `context`, and must outlive that thread's work.
class StreamService {
public:
    StreamService(asio::io_context& context, StreamHandler handler)
        : handler_{std::move(handler)}, update_timer_{context} {}

    void add(const TcpPeerPtr& peer, Time opened);
    // Before it closes, each connection sends what it can without waiting, such as the answer to a command.
    void close_all();

private:
    struct Connection {
        TcpPeerPtr peer;
        TcpStream stream;
        bool awaiting_writable = false;
        std::array<std::uint8_t, 8192> read_buffer{};
    };
    using ConnectionPtr = std::shared_ptr<Connection>;

    void read(const ConnectionPtr& connection);
    void write(const ConnectionPtr& connection);
    void update();

    StreamHandler handler_;
    asio::steady_timer update_timer_;
    AdminPeers peers_;
    std::vector<ConnectionPtr> connections_;
    std::uint64_t accepted_ = 0;
};

}  // namespace shrapnel::platform
