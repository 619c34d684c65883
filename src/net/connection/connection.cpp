#include "net/connection/connection.hpp"

#include <cmath>

#include "engine/overloaded.hpp"

namespace shrapnel::net {
namespace {

constexpr int close_copies = 4;

}  // namespace

Connection::Connection(Time now, Role role, ConnectionId id, const SessionKeys& keys, const Address& peer,
                       Entropy entropy)
    : role_{role}, id_{id}, keys_{keys}, entropy_{entropy}, peer_{peer}, last_heard_{now} {}

std::optional<Packet> Connection::receive(Time now, const Datagram& datagram, Outbox& outbox) {
    const ByteView bytes = datagram.packet.view();
    const auto header = SealedHeader::of(bytes);
    if (!header || header->id != id_) return std::nullopt;
    const std::int64_t number = unwrap(header->number, window_.newest());
    if (!window_.is_new(number)) return std::nullopt;

    Packet plain;
    const ByteView sealed = bytes.subspan(SealedHeader::size);
    if (!unseal(keys_.receiving, static_cast<std::uint64_t>(number), bytes.first(SealedHeader::size), sealed,
                plain.grow(sealed.size() - tag_bytes))) {
        return std::nullopt;
    }
    BitReader reader{plain.view()};
    Envelope envelope;
    envelope.serialize(reader);
    if (!reader.ok()) return std::nullopt;

    const bool newest = number > window_.newest();
    window_.add(number);
    if (newest) last_heard_ = now;
    stats_.loss_in = window_.loss();
    stats_.bytes_in += bytes.size();

    std::visit(Overloaded{
                   [&](const Data& data) { on_data(now, data, newest); },
                   [&](const Close& reason) { closed_by_peer_ = reason; },
                   [&](const PathCheck& check) {
                       if (role_ == Role::initiator) seal_and_send(now, peer_, {check}, {}, outbox);
                       if (probe_ && probe_->number == check.number) peer_ = probe_->address;
                   },
                   [&](const Bulk&) {
                       const ByteView rest = reader.rest();
                       bulk_.assign(rest.begin(), rest.end());
                   },
               },
               envelope.content);
    if (role_ == Role::responder && newest && datagram.peer != peer_) probe(now, datagram, outbox);
    return Packet{std::holds_alternative<Data>(envelope.content) ? reader.rest() : ByteView{}};
}

void Connection::on_data(Time now, const Data& data, bool newest) {
    // An echo has too few bits to tell apart the packets of a bulk stream.
    if (data.echo && now > bulk_sent_ + 1s) {
        const std::int64_t last = next_number_ - 1;
        const auto age = static_cast<std::uint8_t>(last - data.echo->number);
        if (age <= last && age < packets_timed) {
            round_trip_ = std::max<Duration>(
                now - sent_at_[(last - age) % packets_timed] - data.echo->held_ms * 1ms, 0ms);
            stats_.round_trip.add(*round_trip_);
        }
    }
    if (newest) stats_.loss_out = data.loss_percent / 100.0;
    sender_.acknowledge(now, data.reliable_received, resend_timeout());
    if (data.segment) receiver_.add(*data.segment);
}

// A client that forges its source could otherwise turn the stream of snapshots on somebody else.
void Connection::probe(Time now, const Datagram& datagram, Outbox& outbox) {
    if (!probe_ || probe_->address != datagram.peer) probe_ = {datagram.peer, entropy_.number()};
    probe_->credit += datagram.packet.size();
    const Envelope challenge{PathCheck{probe_->number}};
    const std::size_t cost = SealedHeader::size + Packet::of(challenge).size() + tag_bytes;
    if (probe_->credit < cost) return;
    probe_->credit -= cost;
    seal_and_send(now, probe_->address, challenge, {}, outbox);
}

std::size_t Connection::segment_share(std::size_t limit) const {
    return backlog() > max_datagram_bytes ? limit / 3 : limit / 4;
}

std::size_t Connection::payload_room(Time now, std::size_t limit) const {
    const std::size_t segment = sender_.due(now, segment_share(limit));
    return limit - overhead - (segment > 0 ? segment + Data::segment_overhead : 0);
}

void Connection::send(Time now, ByteView payload, std::size_t limit, Outbox& outbox) {
    assert(payload.size() <= payload_room(now, limit));
    send_data(now, payload, limit - std::min(limit, overhead + Data::segment_overhead + payload.size()),
              outbox);
}

void Connection::send_backlog(Time now, std::size_t limit, Outbox& outbox) {
    constexpr std::size_t room = max_datagram_bytes - overhead - Data::segment_overhead;
    if (sender_.due(now, room) > segment_share(limit)) send_data(now, {}, room, outbox);
}

void Connection::send_bulk(Time now, ByteView bytes, Outbox& outbox) {
    bulk_sent_ = now;
    seal_and_send(now, peer_, {Bulk{}}, bytes, outbox);
}

void Connection::close(Time now, const Close& reason, Outbox& outbox) {
    for (int copy = 0; copy < close_copies; ++copy) seal_and_send(now, peer_, {reason}, {}, outbox);
}

void Connection::send_data(Time now, ByteView payload, std::size_t segment_limit, Outbox& outbox) {
    Data data;
    if (const auto held = milliseconds_in(now - last_heard_); ever_heard() && held <= Echo::max_held_ms) {
        data.echo = {static_cast<std::uint8_t>(window_.newest()), static_cast<std::uint8_t>(held)};
    }
    data.loss_percent =
        static_cast<std::uint8_t>(std::min<long>(std::lround(100 * window_.loss()), Data::max_loss_percent));
    data.reliable_received = receiver_.received();
    data.segment = sender_.take(now, segment_limit, resend_timeout());
    seal_and_send(now, peer_, {data}, payload, outbox);
}

void Connection::seal_and_send(Time now, const Address& to, const Envelope& envelope, ByteView payload,
                               Outbox& outbox) {
    Packet plain = Packet::of(envelope);
    plain.append(payload);
    const std::int64_t number = next_number_++;
    sent_at_[number % packets_timed] = now;

    Packet& packet =
        outbox.emplace_back(Datagram{to, pack(SealedHeader{id_, static_cast<std::uint16_t>(number)})}).packet;
    const ByteView header = packet.view();
    seal(keys_.sending, static_cast<std::uint64_t>(number), header, plain.view(),
         packet.grow(plain.size() + tag_bytes));
    stats_.bytes_out += packet.size();
}

// The acknowledgement waits for the peer's next packet, up to a frame.
Duration Connection::resend_timeout() const {
    if (stats_.round_trip.empty()) return 300ms;
    return std::min<Duration>(stats_.round_trip.mean() + 2 * stats_.round_trip.deviation() + frame_duration,
                              2s);
}

}  // namespace shrapnel::net
