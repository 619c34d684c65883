#include "client/migration/successor_path.hpp"

namespace shrapnel::client {

void SuccessorPath::receive(Time now, const net::Datagram& datagram, net::Outbox& outbox) {
    if (!dialer_) return;
    if (!connection_) {
        // A successor behind a symmetric NAT can be reached only at the address that its own datagram came
        // from.
        const auto punch = net::unpack<net::Punch>(datagram.packet.view());
        if (punch && punch->token == setup_.term) dialer_->add({&datagram.peer, 1});
        connection_ = dialer_->receive(now, datagram.packet.view());
        if (connection_)
            protocol::send_to_server(*connection_,
                                     {protocol::OpenPath{.term = setup_.term, .player = setup_.own_id}});
        return;
    }
    const auto payload = connection_->receive(now, datagram, outbox);
    if (!payload || hosting_) return;
    has_been_open_ = true;
    if (const auto status = net::decode<protocol::StandbyStatus>(payload->view())) tied_ = status->tied;
    if (const auto bytes = connection_->next_message())
        hosting_ =
            net::decode<protocol::ServerMessage>(*bytes) == protocol::ServerMessage{protocol::NewHost{}};
}

void SuccessorPath::update(Time now, bool host_lost, net::Outbox& outbox) {
    constexpr Duration silence_timeout = 3s;
    if (connection_ && connection_->closed_by_peer()) on_closed(now, *connection_->closed_by_peer());
    if (connection_ && now - connection_->last_heard() > silence_timeout) start_again(now);
    if (!dialer_ && now >= next_dial_) {
        net::Version version = setup_.version;
        version.oldest_protocol = version.protocol;
        dialer_.emplace(now, version, setup_.identity, setup_.entropy.fork(), setup_.server.addresses,
                        [key = setup_.server.key](const net::Key& shown) { return shown == key; });
    }
    if (dialer_ && (!connection_ || !connection_->ever_heard())) dialer_->update(now, outbox);
    const Duration interval = host_lost || !is_open() ? 60ms : 250ms;
    if (!connection_ || now < last_sent_ + interval) return;
    last_sent_ = now;
    connection_->send(now, net::Packet::of(protocol::PathStatus{host_lost}).view(), net::max_datagram_bytes,
                      outbox);
}

// A successor that has hosted and been replaced in the meantime says by whom.
void SuccessorPath::on_closed(Time now, const net::Close& close) {
    constexpr Duration wait = 1s;
    const bool moved = close.code == static_cast<std::uint8_t>(protocol::DisconnectCode::moved);
    if (const auto server = moved ? net::decode<protocol::HostAddress>(bytes_of(close.text)) : std::nullopt)
        setup_.server = *server;
    start_again(now + wait);
}

void SuccessorPath::start_again(Time when) {
    dialer_.reset();
    connection_.reset();
    hosting_ = false;
    tied_ = false;
    next_dial_ = when;
}

std::optional<net::Connection> SuccessorPath::take_if_hosting() {
    return hosting_ ? std::exchange(connection_, std::nullopt) : std::nullopt;
}

void SuccessorPath::close(Time now, net::Outbox& outbox) {
    if (connection_)
        connection_->close(now, {static_cast<std::uint8_t>(protocol::DisconnectCode::left), {}}, outbox);
}

}  // namespace shrapnel::client
