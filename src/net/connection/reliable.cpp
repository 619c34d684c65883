#include "net/connection/reliable.hpp"

namespace shrapnel::net {

namespace {

constexpr std::size_t length_prefix_bytes = 2;

}  // namespace

void ReliableSender::push(ByteView message) {
    assert(message.size() <= max_message_bytes);
    queue_.push_back(static_cast<std::uint8_t>(message.size() >> 8));
    queue_.push_back(static_cast<std::uint8_t>(message.size()));
    append(queue_, message);
    backlog_ += length_prefix_bytes + message.size();
}

std::size_t ReliableSender::due(Time now, std::size_t limit) const {
    const std::int64_t end =
        acknowledged_ + std::min<std::int64_t>(static_cast<std::int64_t>(backlog_), reliable_window);
    return std::min(static_cast<std::size_t>(end - send_offset(now)), limit);
}

std::optional<Segment> ReliableSender::take(Time now, std::size_t limit, Duration timeout) {
    const auto size = static_cast<std::int64_t>(due(now, limit));
    if (size == 0) return std::nullopt;
    const std::int64_t from = send_offset(now);
    if (from == acknowledged_) resend_at_ = now + timeout;
    next_ = from + size;
    highest_sent_ = std::max(highest_sent_, next_);
    std::optional<Segment> segment{std::in_place};
    segment->offset = static_cast<std::uint16_t>(from);
    segment->bytes.append(ByteView{queue_}.last(backlog_).subspan(
        static_cast<std::size_t>(from - acknowledged_), static_cast<std::size_t>(size)));
    return segment;
}

void ReliableSender::acknowledge(Time now, std::uint16_t received, Duration timeout) {
    const std::int64_t offset = unwrap(received, acknowledged_);
    if (offset <= acknowledged_ || offset > highest_sent_) return;
    backlog_ -= static_cast<std::size_t>(offset - acknowledged_);
    if (backlog_ <= queue_.size() / 2)
        queue_.erase(queue_.begin(), queue_.end() - static_cast<std::ptrdiff_t>(backlog_));
    acknowledged_ = offset;
    next_ = std::max(next_, offset);
    resend_at_ = next_ > acknowledged_ ? now + timeout : Time::max();
}

// Segments may arrive twice, out of order or overlapping, since a retransmission need not be cut at the same
// places. Each is stored by its offset, and those that reach the end of the stream are then appended to it.
void ReliableReceiver::add(const Segment& segment) {
    const std::int64_t offset = unwrap(segment.offset, received_);
    // Flow control: a segment that is dropped here is not acknowledged, so a peer cannot fill memory faster
    // than the messages are read.
    if (offset > received_ + reliable_window || std::ssize(stream_) > 2 * reliable_window) return;
    Bytes& kept = out_of_order_[offset];
    if (kept.size() < segment.bytes.size()) kept.assign(segment.bytes.begin(), segment.bytes.end());

    while (!out_of_order_.empty() && out_of_order_.begin()->first <= received_) {
        const auto next = out_of_order_.extract(out_of_order_.begin());
        const std::int64_t new_bytes = next.key() + std::ssize(next.mapped()) - received_;
        if (new_bytes <= 0) continue;
        stream_.insert(stream_.end(), next.mapped().end() - static_cast<std::ptrdiff_t>(new_bytes),
                       next.mapped().end());
        received_ += new_bytes;
    }
    if (out_of_order_.size() > max_out_of_order) out_of_order_.erase(std::prev(out_of_order_.end()));
}

std::optional<Bytes> ReliableReceiver::pop() {
    if (stream_.size() < length_prefix_bytes) return std::nullopt;
    const std::ptrdiff_t size = stream_[0] << 8 | stream_[1];
    broken_ = size > std::ptrdiff_t{max_message_bytes};
    const std::ptrdiff_t end = std::ptrdiff_t{length_prefix_bytes} + size;
    if (broken_ || std::ssize(stream_) < end) return std::nullopt;
    Bytes message{stream_.begin() + length_prefix_bytes, stream_.begin() + end};
    stream_.erase(stream_.begin(), stream_.begin() + end);
    return message;
}

}  // namespace shrapnel::net
