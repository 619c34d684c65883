// Sends the player's reliable messages, and queues those that are issued before the client has joined.
#pragma once

#include <string>
#include <vector>

#include "net/connection/connection.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::client {

// `connection` is null until the client has joined. A message is dropped if the queue, or the connection's
// backlog, is full.
class MessageSender {
public:
    void send(const protocol::ClientMessage& message, net::Connection* connection);
    void send_rcon(const std::string& password, const std::string& line, net::Connection* connection);
    // Sends everything that was queued. Call it once the client has joined.
    void flush(net::Connection& connection);

private:
    static constexpr std::size_t max_backlog_bytes = 64 << 10;
    static constexpr std::size_t max_queued = 64;

    // A remote command cannot be encoded in advance, because its proof depends on the handshake.
    struct RconCommand {
        std::string password;
        std::string line;
    };

    std::vector<protocol::ClientMessage> queued_;
    std::vector<RconCommand> queued_rcon_;
};

}  // namespace shrapnel::client
