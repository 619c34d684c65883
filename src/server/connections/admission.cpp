#include "server/connections/admission.hpp"

#include "server/connections/disconnect.hpp"

namespace shrapnel::server {

Admission::Admission(Context& context, net::Version version, const net::KeyPair& identity,
                     net::Entropy entropy, std::optional<net::Address> host_address)
    : context_{context},
      entropy_{entropy},
      acceptor_{std::move(version), identity, entropy_.fork()},
      host_address_{host_address} {
    configure();
}

void Admission::configure() {
    constexpr int handshakes_per_player = 4;
    acceptor_.limit_per_address(*context_.settings.max_per_ip * handshakes_per_player);
    if (password_ != *context_.settings.password) waived_.clear();
    password_ = *context_.settings.password;
}

void Admission::receive(const net::Datagram& datagram) {
    if (const auto header = net::SealedHeader::of(datagram.packet.view())) {
        const auto client = pending_.find(header->id);
        if (client == pending_.end() ||
            !client->second.connection.receive(context_.now, datagram, context_.outbox))
            ++context_.counters.refused;
        return;
    }
    const std::uint64_t refused_before = acceptor_.refused();
    auto connection = acceptor_.receive(context_.now, datagram, context_.outbox);
    context_.counters.refused += acceptor_.refused() - refused_before;
    if (connection) adopt(std::move(*connection));
}

void Admission::adopt(net::Connection connection) {
    if (pending_.size() >= max_pending) return;
    const net::ConnectionId id = connection.id();
    pending_.emplace(id, PendingClient{.connection = std::move(connection), .arrived = context_.now});
}

void Admission::update(const Decide& decide, const Divert& divert) {
    for (auto entry = pending_.begin(); entry != pending_.end();) {
        if (advance(entry->second, decide, divert)) {
            entry = pending_.erase(entry);
        } else {
            entry->second.connection.send(context_.now, {}, net::max_datagram_bytes, context_.outbox);
            ++entry;
        }
    }
}

void Admission::refuse(net::Connection& connection, const net::Close& reason) {
    ++context_.counters.joins_refused[reason.code];
    context_.log.debug("turned {} away with code {}", connection.peer().text(), reason.code);
    connection.close(context_.now, reason, context_.outbox);
}

void Admission::close_all(const net::Close& reason) {
    for (auto& [id, client] : pending_) client.connection.close(context_.now, reason, context_.outbox);
    pending_.clear();
}

// Returns false if the client broke the protocol. It reads only the messages that joining needs, and leaves
// any later ones for the session.
bool Admission::PendingClient::read_messages() {
    while (!opening && (!profile || (exchange && !answer))) {
        const auto bytes = connection.next_message();
        if (!bytes) return !connection.broken();
        if (protocol::is_unknown<protocol::ClientMessage>(*bytes, connection.protocol())) continue;
        const auto message = protocol::decode_client_message(*bytes, connection.protocol());
        if (!message) return false;
        const auto* sent_profile = std::get_if<protocol::Profile>(&message->content);
        const auto* sent_answer = std::get_if<protocol::PasswordAnswer>(&message->content);
        if (sent_profile) {
            profile = *sent_profile;
        } else if (sent_answer && exchange) {
            answer = *sent_answer;
        } else if (!profile && (std::holds_alternative<protocol::OpenPath>(message->content) ||
                                std::holds_alternative<protocol::OpenStandbyLink>(message->content))) {
            opening = message;
        } else {
            return false;
        }
    }
    return true;
}

// Returns true when the client is no longer pending, because it has joined, been refused or given up.
bool Admission::advance(PendingClient& client, const Decide& decide, const Divert& divert) {
    net::Connection& connection = client.connection;
    if (connection.closed_by_peer() || context_.waited_since(client.arrived) > timeout) return true;
    if (!client.read_messages()) {
        ++context_.counters.refused;
        connection.close(context_.now, close_reason(protocol::DisconnectCode::misbehaved), context_.outbox);
        return true;
    }
    if (const auto opening = std::exchange(client.opening, std::nullopt)) return divert(connection, *opening);
    if (!client.profile) return false;

    const bool is_host = connection.peer() == host_address_;
    const Password password = is_host ? Password::accepted : check_password(client);
    if (password != Password::accepted) return password == Password::refused;
    return decide({.connection = connection,
                   .profile = *client.profile,
                   .proof = client.proof,
                   .arrived = client.arrived,
                   .is_host = is_host});
}

// Runs the server's side of CPace, one step in each call. A client that has been challenged must answer, even
// if the password has been removed since.
Admission::Password Admission::check_password(PendingClient& client) {
    using protocol::DisconnectCode;
    net::Connection& connection = client.connection;
    if (client.proof) return Password::accepted;
    if (!client.exchange) {
        const std::string& password = *context_.settings.password;
        if (password.empty() || waived_.contains(connection.peer_key())) return Password::accepted;
        const net::Cpace& exchange =
            client.exchange.emplace(net::Role::initiator, password, connection.handshake_hash(), entropy_);
        connection.send_message(
            net::encode(protocol::ServerMessage{protocol::PasswordChallenge{exchange.share()}}));
    }
    if (!client.answer) return Password::waiting;

    if (!throttle_.may_try(context_.now, connection.peer())) {
        // It is refused a little before the timeout, so that it learns why.
        if (context_.waited_since(client.arrived) < timeout - 2s) return Password::waiting;
        refuse(connection, close_reason(DisconnectCode::too_many_tries));
        return Password::refused;
    }
    const auto proofs = client.exchange->finish(client.answer->share);
    if (proofs && net::equal_in_constant_time(proofs->responder, client.answer->proof)) {
        client.proof = proofs->initiator;
        return Password::accepted;
    }
    throttle_.note_wrong(context_.now, connection.peer());
    context_.log.info("wrong password from {}", connection.peer().text());
    refuse(connection, close_reason(DisconnectCode::wrong_password));
    return Password::refused;
}

}  // namespace shrapnel::server
