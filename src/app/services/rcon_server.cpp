#include "app/services/rcon_server.hpp"

namespace shrapnel::app {

using protocol::RconPacket;

Duration RconServer::attend(Time now, TcpConnections connections) {
    std::erase_if(callers_, [&](const auto& entry) {
        return std::ranges::count(connections, entry.first, &Connection::id) == 0;
    });
    bool busy = false;
    for (Connection* connection : connections) {
        RconClient& caller = callers_.try_emplace(connection->id, RconClient{now}).first->second;
        if (!connection->close_by) serve(now, *connection, caller);
        busy = busy || caller.packet;
    }
    return busy ? 5ms : 1s;
}

void RconServer::serve(Time now, Connection& connection, RconClient& caller) {
    while (!connection.close_by) {
        if (!caller.packet) {
            const auto taken = protocol::take_rcon_packet(connection.in);
            if (!taken) {
                log_.debug("rcon from {} {}", connection.peer.text(), taken.error());
                connection.close_by = now;
            }
            caller.packet = taken.value_or(std::nullopt);
        }
        if (!caller.packet || !deal_with(now, connection, caller, *caller.packet)) break;
        caller.packet.reset();
        caller.last_heard = now;
    }
    const bool too_slow = caller.proved.empty() ? now - connection.opened > time_to_log_in
                                                : now - caller.last_heard > time_to_idle;
    if (too_slow || (connection.ended && !caller.packet)) connection.close_by = now + 5s;
}

// After a wrong password every verdict for that address waits, so guessing on many connections gains nothing.
bool RconServer::judge(Time now, Connection& connection, RconClient& caller, const RconPacket& packet) {
    if (!throttle_.may_try(now, connection.peer)) return false;
    const std::string password = password_();
    const bool right = !password.empty() && net::equal_in_constant_time(net::sha256(bytes_of(password)),
                                                                        net::sha256(bytes_of(packet.body)));
    caller.proved = right ? password : "";
    // Valve's servers send an empty response first, on which some clients hang.
    append(connection.out,
           encode(RconPacket{right ? packet.id : RconPacket::refused_id, RconPacket::command}));
    if (right) return true;
    log_.warn("wrong rcon password from {}", connection.peer.text());
    throttle_.note_wrong(now, connection.peer);
    connection.close_by = now + 1s;
    return true;
}

bool RconServer::deal_with(Time now, Connection& connection, RconClient& caller, const RconPacket& packet) {
    if (packet.type == RconPacket::password) return judge(now, connection, caller, packet);
    if (!caller.answer.valid() && (caller.proved.empty() || caller.proved != password_())) {
        append(connection.out, encode(RconPacket{RconPacket::refused_id, RconPacket::command}));
        connection.close_by = now + 1s;
        return true;
    }
    // Clients send an empty packet to find the end of a long answer.
    const bool runs = packet.type == RconPacket::command && !packet.body.empty();
    if (runs && !caller.answer.valid()) caller.answer = run_(connection.peer.text(), packet.body);
    if (runs && caller.answer.wait_for(0s) != std::future_status::ready) return false;
    append(connection.out,
           encode(RconPacket{packet.id, RconPacket::response, runs ? caller.answer.get() : ""}));
    return true;
}

}  // namespace shrapnel::app
