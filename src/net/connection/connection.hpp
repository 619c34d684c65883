// One end of an encrypted connection. It carries unreliable payloads, reliable messages and bulk chunks, and
// measures the round-trip time and the loss. sealed.hpp has the wire layout.
#pragma once

#include "engine/measure/jitter.hpp"
#include "engine/prefetch.hpp"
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
    // The timeout is long enough to survive an outage of 10 s.
    static constexpr Duration timeout = 15s;
    static constexpr std::size_t overhead = SealedHeader::size + Data::max_bytes + tag_bytes;

    Connection(Time now, Role role, ConnectionId id, const SessionKeys& keys, const Address& peer,
               Entropy entropy, std::uint16_t protocol = 0);

    ConnectionId id() const { return id_; }
    std::uint16_t protocol() const { return protocol_; }
    const Address& peer() const { return peer_; }
    const Key& peer_key() const { return keys_.peer; }
    const Key& handshake_hash() const { return keys_.handshake_hash; }
    const LinkStats& stats() const { return stats_; }
    // Returns the latest round-trip sample, if there is one that has not been taken yet.
    std::optional<Duration> take_round_trip() { return std::exchange(round_trip_, std::nullopt); }
    bool ever_heard() const { return window_.newest() >= 0; }
    Time last_heard() const { return last_heard_; }
    // When the newest packet was sent that the peer has shown to have received.
    Time last_echoed() const { return last_echoed_; }
    const std::optional<Close>& closed_by_peer() const { return closed_by_peer_; }

    // Returns the datagram's payload, which may be empty, or nothing if the datagram is forged, damaged or
    // replayed.
    std::optional<Packet> receive(Time now, const Datagram& datagram, Outbox& outbox);
    std::optional<Bytes> next_message() { return receiver_.pop(); }
    // Returns and clears the bulk-stream bytes that the last datagram carried, if any.
    Bytes take_bulk() { return std::exchange(bulk_, {}); }
    bool broken() const { return receiver_.broken(); }

    void send_message(ByteView message) { sender_.push(message); }
    std::size_t backlog() const { return sender_.backlog(); }
    // The peer has all the messages that were sent up to a moment once `bytes_delivered` reaches what
    // `bytes_queued` was then.
    std::int64_t bytes_delivered() const { return sender_.acknowledged(); }
    std::int64_t bytes_queued() const { return bytes_delivered() + static_cast<std::int64_t>(backlog()); }

    // Returns how many payload bytes fit a datagram of `limit` bytes. Queued reliable messages are guaranteed
    // a quarter of the datagram, or a third if the backlog is large. They also get whatever the payload
    // leaves.
    std::size_t payload_capacity(Time now, std::size_t limit) const;
    // Sends one datagram of at most `limit` bytes.
    void send(Time now, ByteView payload, std::size_t limit, Outbox& outbox);
    // Sends an extra, full datagram of reliable messages if more are queued than `send` would carry.
    void send_backlog(Time now, std::size_t limit, Outbox& outbox);
    // Sends an extra datagram with the oldest unacknowledged messages, without waiting for their timeout.
    void repeat_backlog(Time now, Outbox& outbox);
    void send_bulk(Time now, ByteView bytes, Outbox& outbox);
    // Nothing acknowledges a Close, so it goes out several times.
    void close(Time now, const Close& reason, Outbox& outbox);

    // These start to load into the CPU's cache what a usual datagram needs: first the fields, and then what
    // they point to.
    void prefetch() const { prefetch_between(role_, keys_); }
    void prefetch_send_times() const {
        for (const std::int64_t number : {next_number_, next_number_ + send_times_kept - 3})
            prefetch_line(&sent_at_[number % send_times_kept]);
    }
    void prefetch_backlog() const { sender_.prefetch(); }

private:
    static constexpr std::int64_t send_times_kept = 128;

    // The validation of an address that the client appears to have moved to.
    struct PathValidation {
        Address address;
        std::uint32_t number = 0;
        std::size_t credit = 0;  // Bytes received from the address, minus bytes sent to it.
    };

    void on_echo(Time now, const Echo& echo);
    void on_data(Time now, const Data& data, bool newest);
    void validate_path(Time now, const Datagram& datagram, Outbox& outbox);
    void send_data(Time now, ByteView payload, std::size_t segment_limit, Outbox& outbox);
    void seal_and_send(Time now, const Address& to, const Envelope& envelope, ByteView payload,
                       Outbox& outbox);
    std::size_t segment_share(std::size_t limit) const;
    Duration resend_timeout() const;

    Role role_;
    ConnectionId id_;
    std::uint16_t protocol_;
    Address peer_;
    std::int64_t next_number_ = 0;
    ReplayWindow window_;
    Time last_heard_;
    Time last_echoed_ = Time::min();
    LinkStats stats_;
    ReliableSender sender_;
    ReliableReceiver receiver_;
    std::optional<Close> closed_by_peer_;
    std::optional<Duration> round_trip_;
    Bytes bulk_;
    Time bulk_sent_ = Time::min();
    SessionKeys keys_;
    Entropy entropy_;
    std::optional<PathValidation> new_path_;
    std::array<Time, send_times_kept> sent_at_{};  // Indexed by the low bits of the packet number.
};

}  // namespace shrapnel::net
