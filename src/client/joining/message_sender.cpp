#include "client/joining/message_sender.hpp"

#include <utility>

namespace shrapnel::client {

void MessageSender::send(const protocol::ClientMessage& message, net::Connection* connection) {
    if (connection) {
        if (connection->backlog() < max_backlog_bytes) protocol::send_to_server(*connection, message);
    } else if (queued_.size() < max_queued) {
        queued_.push_back(message);
    }
}

void MessageSender::send_rcon(const std::string& password, const std::string& line,
                              net::Connection* connection) {
    if (connection) {
        send({protocol::Rcon{protocol::Rcon::proof_of(password, connection->handshake_hash()), line}},
             connection);
    } else if (queued_rcon_.size() < max_queued) {
        queued_rcon_.push_back({password, line});
    }
}

void MessageSender::flush(net::Connection& connection) {
    for (const protocol::ClientMessage& message : std::exchange(queued_, {}))
        protocol::send_to_server(connection, message);
    for (const auto& [password, line] : std::exchange(queued_rcon_, {}))
        send_rcon(password, line, &connection);
}

}  // namespace shrapnel::client
