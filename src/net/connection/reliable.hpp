// Reliable, ordered messages over unreliable packets. The messages form one byte stream, each prefixed by its
// 16-bit length. The stream can be cut anywhere, so a segment fills whatever space a packet has left.
//
//   the sender's stream:   acknowledged   |   in flight   |   not sent yet
//                                    acknowledged_      next_
//
// Every packet carries a cumulative acknowledgement: how many bytes have arrived with no gap. Each message is
// delivered exactly once and in order, so a loss delays the messages behind it, but never a payload.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "engine/bytes.hpp"
#include "engine/prefetch.hpp"
#include "engine/time.hpp"
#include "net/datagram.hpp"

namespace shrapnel::net {

inline constexpr std::size_t max_message_bytes = 4096;
// The most bytes that may be in flight. It is far below 2^15, so the low 16 bits of an offset are
// unambiguous.
inline constexpr std::int64_t reliable_window = 8192;

struct Segment {
    std::uint16_t offset = 0;
    DatagramBytes bytes;

    bool operator==(const Segment&) const = default;
    void serialize(auto& stream) {
        stream.whole(offset);
        stream.text(bytes, max_datagram_bytes);
    }
};

// Retransmission is go-back-N: when the oldest byte in flight times out, sending restarts from that byte.
class ReliableSender {
public:
    ReliableSender() { queue_.reserve(max_message_bytes); }

    void push(ByteView message);
    // The number of queued bytes that have not been acknowledged.
    std::size_t backlog() const { return backlog_; }
    std::int64_t acknowledged() const { return acknowledged_; }
    void resend_at(Time time) { resend_at_ = time; }
    // Returns how many bytes `take` would return now.
    std::size_t due(Time now, std::size_t limit) const;
    std::optional<Segment> take(Time now, std::size_t limit, Duration timeout);
    void acknowledge(Time now, std::uint16_t received, Duration timeout);
    // Starts to load into the CPU's cache the place where the next message goes.
    void prefetch() const { prefetch_line(queue_.data() + queue_.size()); }

private:
    std::int64_t send_offset(Time now) const { return now >= resend_at_ ? acknowledged_ : next_; }

    Bytes queue_;  // The last `backlog_` bytes of this are the stream from `acknowledged_` on.
    std::size_t backlog_ = 0;
    std::int64_t acknowledged_ = 0;
    std::int64_t next_ = 0;
    std::int64_t highest_sent_ = 0;
    Time resend_at_ = Time::max();
};

class ReliableReceiver {
public:
    void add(const Segment& segment);
    // The cumulative acknowledgement: the low 16 bits of the number of bytes that have arrived with no gap.
    std::uint16_t received() const { return static_cast<std::uint16_t>(received_); }
    std::optional<Bytes> pop();
    // True if the peer announced a message over the size limit. Nothing more can be read after that.
    bool broken() const { return broken_; }

private:
    static constexpr std::size_t max_out_of_order = 16;

    std::deque<std::uint8_t> stream_;
    std::map<std::int64_t, Bytes> out_of_order_;
    std::int64_t received_ = 0;
    bool broken_ = false;
};

}  // namespace shrapnel::net
