// Messages that arrive once and in order, over packets that may not. They form one stream of bytes, each
// message after its length in 16 bits, so that any room left in a packet can be used.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "engine/bytes.hpp"
#include "engine/time.hpp"
#include "net/datagram.hpp"

namespace shrapnel::net {

inline constexpr std::size_t max_message_bytes = 4096;
// The most that is sent and not yet acknowledged; far below 2^15, so that 16 bits name a place.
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

// When the oldest byte in flight goes unacknowledged too long, it starts again from that byte.
class ReliableSender {
public:
    ReliableSender() { queue_.reserve(max_message_bytes); }

    void push(ByteView message);
    // Bytes not yet acknowledged.
    std::size_t backlog() const { return backlog_; }
    // How many bytes `take` would give.
    std::size_t due(Time now, std::size_t limit) const;
    std::optional<Segment> take(Time now, std::size_t limit, Duration timeout);
    void acknowledge(Time now, std::uint16_t received, Duration timeout);

private:
    std::int64_t start(Time now) const { return now >= resend_at_ ? acknowledged_ : next_; }

    Bytes queue_;  // Its last `backlog_` bytes are those from `acknowledged_` on.
    std::size_t backlog_ = 0;
    std::int64_t acknowledged_ = 0;
    std::int64_t next_ = 0;
    std::int64_t furthest_ = 0;
    Time resend_at_ = Time::max();
};

class ReliableReceiver {
public:
    void add(const Segment& segment);
    // The low bits of how many bytes have arrived with no gap.
    std::uint16_t received() const { return static_cast<std::uint16_t>(received_); }
    std::optional<Bytes> pop();
    // The peer announced a message over the limit; nothing more can be read.
    bool broken() const { return broken_; }

private:
    static constexpr std::size_t max_early = 16;

    std::deque<std::uint8_t> stream_;
    std::map<std::int64_t, Bytes> early_;
    std::int64_t received_ = 0;
    bool broken_ = false;
};

}  // namespace shrapnel::net
