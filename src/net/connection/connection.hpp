// One end of an encrypted connection: payloads that may be lost, and messages that may not.
#pragma once

#include "engine/measure/jitter.hpp"
#include "net/connection/replay_window.hpp"
#include "net/connection/sealed.hpp"
#include "net/crypto/noise.hpp"

namespace shrapnel::net {

struct LinkStats {
    JitterMeter round_trip;
    double loss_in = 0;
    double loss_out = 0;
    std::uint64_t bytes_in = 0;
    std::uint64_t bytes_out = 0;
};

class Connection {
public:
    // Long enough for an outage of 10 s to heal.
    static constexpr Duration timeout = 15s;
    static constexpr std::size_t overhead = SealedHeader::size + Data::max_bytes + tag_bytes;

    Connection(Time now, Role role, ConnectionId id, const SessionKeys& keys, const Address& peer,
               Entropy entropy);

    ConnectionId id() const { return id_; }
    const Address& peer() const { return peer_; }
    const Key& peer_key() const { return keys_.peer; }
    const Key& handshake_hash() const { return keys_.handshake_hash; }
    const LinkStats& stats() const { return stats_; }
    // The latest measurement, once.
    std::optional<Duration> take_round_trip() { return std::exchange(round_trip_, std::nullopt); }
    bool ever_heard() const { return window_.newest() >= 0; }
    Time last_heard() const { return last_heard_; }
    const std::optional<Close>& closed_by_peer() const { return closed_by_peer_; }

    // Nothing if the datagram is forged, damaged or replayed; else its payload, which may be empty.
    std::optional<Packet> receive(Time now, const Datagram& datagram, Outbox& outbox);
    std::optional<Bytes> next_message() { return receiver_.pop(); }
    // What the last datagram had for a bulk stream, once; else empty.
    Bytes take_bulk() { return std::exchange(bulk_, {}); }
    bool broken() const { return receiver_.broken(); }

    void send_message(ByteView message) { sender_.push(message); }
    std::size_t backlog() const { return sender_.backlog(); }

    // Waiting messages are sure of a quarter of a datagram of `limit` bytes, or a third if there are many;
    // this is what they leave. They also fill what the payload does not.
    std::size_t payload_room(Time now, std::size_t limit) const;
    // Sends one datagram of at most `limit` bytes.
    void send(Time now, ByteView payload, std::size_t limit, Outbox& outbox);
    // Sends a full datagram of waiting messages, if they need more than `send` would give them.
    void send_backlog(Time now, std::size_t limit, Outbox& outbox);
    void send_bulk(Time now, ByteView bytes, Outbox& outbox);
    // Nothing acknowledges a Close, so it goes out several times.
    void close(Time now, const Close& reason, Outbox& outbox);

private:
    static constexpr std::int64_t packets_timed = 128;

    // An address that the client seems to have moved to.
    struct Probe {
        Address address;
        std::uint32_t number = 0;
        std::size_t credit = 0;  // Bytes received from it, less those sent to it.
    };

    void on_data(Time now, const Data& data, bool newest);
    void probe(Time now, const Datagram& datagram, Outbox& outbox);
    void send_data(Time now, ByteView payload, std::size_t segment_limit, Outbox& outbox);
    void seal_and_send(Time now, const Address& to, const Envelope& envelope, ByteView payload,
                       Outbox& outbox);
    std::size_t segment_share(std::size_t limit) const;
    Duration resend_timeout() const;

    Role role_;
    ConnectionId id_;
    SessionKeys keys_;
    Entropy entropy_;
    Address peer_;
    std::optional<Probe> probe_;
    std::int64_t next_number_ = 0;
    std::vector<Time> sent_at_ = std::vector<Time>(packets_timed);  // By the low bits of the number.
    ReplayWindow window_;
    Time last_heard_;
    ReliableSender sender_;
    ReliableReceiver receiver_;
    std::optional<Close> closed_by_peer_;
    std::optional<Duration> round_trip_;
    Bytes bulk_;
    Time bulk_sent_ = Time::min();
    LinkStats stats_;
};

}  // namespace shrapnel::net
