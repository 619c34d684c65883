#include "app/server/services/rcon_server.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "net/crypto/primitives.hpp"

namespace shrapnel::app {

using protocol::RconPacket;

namespace {

// mcrcon refuses a body of over 4,086 bytes, and rconclt takes one of under 4,096 for the last, so no size
// suits both. But mcrcon gives every packet the same id, by which it can be known. It reads one packet for
// each command and would show a second as the answer to the next, so its answer is cut to one.
Bytes encode_answer(std::uint32_t id, const std::string& text, std::size_t packet_bytes) {
    constexpr std::uint32_t mcrcon_id = 0xbadc0de;
    constexpr std::size_t mcrcon_body_bytes = 4086;
    if (id != mcrcon_id || std::min(text.size(), packet_bytes) <= mcrcon_body_bytes)
        return encode(RconPacket{id, RconPacket::response, text}, packet_bytes);
    constexpr std::size_t notice_bytes = 200;
    std::string_view shown = protocol::utf8_prefix(text, mcrcon_body_bytes - notice_bytes);
    shown = shown.substr(0, shown.rfind('\n'));
    const std::string body = fmt::format(
        "{}\nthe answer is cut here, and {} more bytes are not shown: mcrcon reads only one packet. Use "
        "another "
        "client, or set rcon_packet_bytes {} if yours reads more.\n",
        shown, text.size() - shown.size(), mcrcon_body_bytes);
    return encode(RconPacket{id, RconPacket::response, body});
}

// To find the end of a long answer, a client follows its command with an empty one, or with an empty
// response. Valve's servers echo the latter and add a packet with these four bytes, for which python-valve
// waits.
Bytes encode_end_marker(const RconPacket& packet) {
    Bytes bytes = encode(RconPacket{packet.id, RconPacket::response});
    if (packet.type == RconPacket::response)
        append(bytes, encode(RconPacket{packet.id, RconPacket::response, {0, 1, 0, 0}}));
    return bytes;
}

}  // namespace

void RconServer::RconClient::hand_over(Connection& connection) {
    constexpr std::size_t high_water = Connection::max_unsent_bytes / 2;
    const std::size_t room = high_water - std::min(high_water, connection.out.size());
    const std::size_t count = std::min(room, unsent.size() - handed_over);
    append(connection.out, ByteView{unsent}.subspan(handed_over, count));
    handed_over += count;
    if (handed_over < unsent.size()) return;
    unsent = Bytes{};
    handed_over = 0;
}

Duration RconServer::update(Time now, std::span<platform::TcpStream* const> connections) {
    std::erase_if(clients_, [&](const auto& entry) {
        return std::ranges::count(connections, entry.first, &Connection::id) == 0;
    });
    bool busy = false;
    for (Connection* connection : connections) {
        RconClient& client = clients_.try_emplace(connection->id, RconClient{now}).first->second;
        if (!connection->close_by) serve(now, *connection, client);
        busy = busy || client.busy();
    }
    // A client that waits for a command, for the throttle or for room in its buffer is polled.
    return busy ? 5ms : 1s;
}

void RconServer::serve(Time now, Connection& connection, RconClient& client) {
    while (!connection.close_by) {
        client.hand_over(connection);
        if (!client.unsent.empty()) break;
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
    if (too_slow || (connection.ended && !client.busy() && connection.out.empty()))
        connection.close_by = now + 5s;
}

// After a wrong password every login from that address is delayed, so guessing on many connections gains
// nothing.
bool RconServer::check_password(Time now, Connection& connection, RconClient& client,
                                const RconPacket& packet) {
    if (!throttle_.may_try(now, connection.peer)) return false;
    const std::string password = options_().password;
    const bool right =
        !password.empty() && net::equal_in_constant_time(net::sha256(bytes_of(composed(password))),
                                                         net::sha256(bytes_of(composed(packet.body))));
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
    if (!client.answer.valid() &&
        (client.given_password.empty() || client.given_password != options_().password)) {
        append(connection.out, encode(RconPacket{RconPacket::refused_id, RconPacket::command}));
        connection.close_by = now + 1s;
        return true;
    }
    if (packet.type != RconPacket::command || packet.body.empty()) {
        client.unsent = encode_end_marker(packet);
        return true;
    }
    if (!client.answer.valid()) client.answer = run_(connection.peer.text(), packet.body);
    if (client.answer.wait_for(0s) != std::future_status::ready) return false;
    client.unsent = encode_answer(packet.id, client.answer.get(), options_().packet_bytes);
    return true;
}

}  // namespace shrapnel::app
