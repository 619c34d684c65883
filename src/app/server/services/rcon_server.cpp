#include "app/server/services/rcon_server.hpp"

#include <algorithm>

#include "net/crypto/primitives.hpp"

namespace shrapnel::app {

using protocol::RconPacket;

Duration RconServer::update(Time now, std::span<platform::TcpStream* const> connections) {
    std::erase_if(clients_, [&](const auto& entry) {
        return std::ranges::count(connections, entry.first, &Connection::id) == 0;
    });
    bool busy = false;
    for (Connection* connection : connections) {
        RconClient& client = clients_.try_emplace(connection->id, RconClient{now}).first->second;
        if (!connection->close_by) serve(now, *connection, client);
        busy = busy || client.packet;
    }
    // A packet that waits for a command or for the throttle is polled.
    return busy ? 5ms : 1s;
}

void RconServer::serve(Time now, Connection& connection, RconClient& client) {
    while (!connection.close_by) {
        if (!client.packet) {
            const auto taken = protocol::take_rcon_packet(connection.in);
            if (!taken) {
                log_.debug("rcon from {} {}", connection.peer.text(), taken.error());
                connection.close_by = now;
            }
            client.packet = taken.value_or(std::nullopt);
        }
        if (!client.packet || !handle_packet(now, connection, client, *client.packet)) break;
        client.packet.reset();
        client.last_heard = now;
    }
    const bool too_slow = client.given_password.empty() ? now - connection.opened > login_timeout
                                                        : now - client.last_heard > idle_timeout;
    if (too_slow || (connection.ended && !client.packet)) connection.close_by = now + 5s;
}

// After a wrong password every login from that address is delayed, so guessing on many connections gains
// nothing.
bool RconServer::check_password(Time now, Connection& connection, RconClient& client,
                                const RconPacket& packet) {
    if (!throttle_.may_try(now, connection.peer)) return false;
    const std::string password = password_();
    const bool right = !password.empty() && net::equal_in_constant_time(net::sha256(bytes_of(password)),
                                                                        net::sha256(bytes_of(packet.body)));
    client.given_password = right ? password : "";
    // Valve's servers send an empty response first, on which some clients hang.
    append(connection.out,
           encode(RconPacket{right ? packet.id : RconPacket::refused_id, RconPacket::command}));
    if (right) return true;
    log_.warn("wrong rcon password from {}", connection.peer.text());
    throttle_.note_wrong(now, connection.peer);
    connection.close_by = now + 1s;
    return true;
}

bool RconServer::handle_packet(Time now, Connection& connection, RconClient& client,
                               const RconPacket& packet) {
    if (packet.type == RconPacket::password) return check_password(now, connection, client, packet);
    if (!client.answer.valid() && (client.given_password.empty() || client.given_password != password_())) {
        append(connection.out, encode(RconPacket{RconPacket::refused_id, RconPacket::command}));
        connection.close_by = now + 1s;
        return true;
    }
    // Clients send an empty packet to find the end of a long answer.
    const bool runs = packet.type == RconPacket::command && !packet.body.empty();
    if (runs && !client.answer.valid()) client.answer = run_(connection.peer.text(), packet.body);
    if (runs && client.answer.wait_for(0s) != std::future_status::ready) return false;
    append(connection.out,
           encode(RconPacket{packet.id, RconPacket::response, runs ? client.answer.get() : ""}));
    return true;
}

}  // namespace shrapnel::app
