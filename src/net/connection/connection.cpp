#include "net/connection/connection.hpp"

#include <cmath>

#include "engine/overloaded.hpp"

namespace shrapnel::net {
namespace {

constexpr int close_copies = 4;
constexpr Duration initial_resend_timeout = 300ms;
constexpr Duration max_resend_timeout = 2s;
constexpr Duration rtt_pause_after_bulk = 1s;

}  // namespace

Connection::Connection(Time now, Role role, ConnectionId id, const SessionKeys& keys, const Address& peer,
                       Entropy entropy, std::uint16_t protocol)
    : role_{role},
      id_{id},
      protocol_{protocol},
      peer_{peer},
      last_heard_{now},
      keys_{keys},
      entropy_{entropy} {}

// The cheap checks come first: the connection id, the replay window, then the authentication tag. No state
// changes until all have passed, so a forged or damaged datagram has no effect.
[[gnu::flatten]] std::optional<Packet> Connection::receive(Time now, const Datagram& datagram,
                                                           Outbox& outbox) {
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
                       if (new_path_ && new_path_->number == check.number) peer_ = new_path_->address;
                   },
                   [&](const Bulk&) {
                       const ByteView rest = reader.rest();
                       bulk_.assign(rest.begin(), rest.end());
                   },
               },
               envelope.content);
    if (role_ == Role::responder && newest && datagram.peer != peer_) validate_path(now, datagram, outbox);
    return Packet{std::holds_alternative<Data>(envelope.content) ? reader.rest() : ByteView{}};
}

void Connection::on_echo(Time now, const Echo& echo) {
    const std::int64_t last = next_number_ - 1;
    const auto age = static_cast<std::uint8_t>(last - echo.number);
    if (age > last || age >= send_times_kept) return;
    const Time sent = sent_at_[(last - age) % send_times_kept];
    last_echoed_ = std::max(last_echoed_, sent);
    // An echo names a packet by 8 bits, which a bulk stream wraps within one round trip. So no samples are
    // taken while bulk chunks are being sent.
    if (now <= bulk_sent_ + rtt_pause_after_bulk) return;
    round_trip_ = std::max<Duration>(now - sent - echo.held_ms * 1ms, 0ms);
    stats_.round_trip.add(*round_trip_);
}

void Connection::on_data(Time now, const Data& data, bool newest) {
    if (data.echo) on_echo(now, *data.echo);
    if (newest) stats_.loss_out = data.loss_percent / 100.0;
    sender_.acknowledge(now, data.reliable_received, resend_timeout());
    if (data.segment) receiver_.add(*data.segment);
}

// Address migration. A client's address changes when its NAT rebinds or it moves to another network. The
// connection id still finds the session, but a source address can be forged, and a malicious client could
// direct its snapshots at a victim. So the server validates the new path before using it:
//
//   client, at a new address             server
//   any newest packet               ->   keeps sending to the old address
//                                   <-   PathCheck (random number), to the new address
//   PathCheck (the same number)     ->   switches to the new address
//
// Each further packet from the new address repeats the check, which covers loss. The server never sends that
// address more bytes than it has received from it, so it cannot be used as an amplifier. Migration costs one
// round trip of snapshots.
void Connection::validate_path(Time now, const Datagram& datagram, Outbox& outbox) {
    if (!new_path_ || new_path_->address != datagram.peer) new_path_ = {datagram.peer, entropy_.number()};
    new_path_->credit += datagram.packet.size();
    const Envelope challenge{PathCheck{new_path_->number}};
    const std::size_t cost = SealedHeader::size + Packet::of(challenge).size() + tag_bytes;
    if (new_path_->credit < cost) return;
    new_path_->credit -= cost;
    seal_and_send(now, new_path_->address, challenge, {}, outbox);
}

std::size_t Connection::segment_share(std::size_t limit) const {
    return backlog() > max_datagram_bytes ? limit / 3 : limit / 4;
}

std::size_t Connection::payload_capacity(Time now, std::size_t limit) const {
    const std::size_t segment = sender_.due(now, segment_share(limit));
    return limit - overhead - (segment > 0 ? segment + Data::segment_overhead : 0);
}

void Connection::send(Time now, ByteView payload, std::size_t limit, Outbox& outbox) {
    assert(payload.size() <= payload_capacity(now, limit));
    const std::size_t used = overhead + Data::segment_overhead + payload.size();
    send_data(now, payload, limit - std::min(limit, used), outbox);
}

void Connection::send_backlog(Time now, std::size_t limit, Outbox& outbox) {
    constexpr std::size_t capacity = max_datagram_bytes - overhead - Data::segment_overhead;
    if (sender_.due(now, capacity) > segment_share(limit)) send_data(now, {}, capacity, outbox);
}

void Connection::repeat_backlog(Time now, Outbox& outbox) {
    if (backlog() == 0) return;
    sender_.resend_at(now);
    send_backlog(now, 0, outbox);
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
    sent_at_[number % send_times_kept] = now;

    Packet& packet =
        outbox.emplace_back(Datagram{to, pack(SealedHeader{id_, static_cast<std::uint16_t>(number)})}).packet;
    const ByteView header = packet.view();
    seal(keys_.sending, static_cast<std::uint64_t>(number), header, plain.view(),
         packet.grow(plain.size() + tag_bytes));
    stats_.bytes_out += packet.size();
}

// An acknowledgement travels on the peer's next packet, so the timeout allows one frame on top of the round
// trip and its jitter.
Duration Connection::resend_timeout() const {
    if (stats_.round_trip.empty()) return initial_resend_timeout;
    return std::min<Duration>(stats_.round_trip.mean() + 2 * stats_.round_trip.deviation() + frame_duration,
                              max_resend_timeout);
}

}  // namespace shrapnel::net
