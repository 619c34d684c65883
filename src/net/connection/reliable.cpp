#include "net/connection/reliable.hpp"

namespace shrapnel::net {

void ReliableSender::push(ByteView message) {
    assert(message.size() <= max_message_bytes);
    queue_.push_back(static_cast<std::uint8_t>(message.size() >> 8));
    queue_.push_back(static_cast<std::uint8_t>(message.size()));
    append(queue_, message);
    backlog_ += 2 + message.size();
}

std::size_t ReliableSender::due(Time now, std::size_t limit) const {
    const std::int64_t end =
        acknowledged_ + std::min<std::int64_t>(static_cast<std::int64_t>(backlog_), reliable_window);
    return std::min(static_cast<std::size_t>(end - start(now)), limit);
}

std::optional<Segment> ReliableSender::take(Time now, std::size_t limit, Duration timeout) {
    const auto size = static_cast<std::int64_t>(due(now, limit));
    if (size == 0) return std::nullopt;
    const std::int64_t from = start(now);
    if (from == acknowledged_) resend_at_ = now + timeout;
    next_ = from + size;
    furthest_ = std::max(furthest_, next_);
    std::optional<Segment> segment{std::in_place};
    segment->offset = static_cast<std::uint16_t>(from);
    segment->bytes.append(ByteView{queue_}.last(backlog_).subspan(from - acknowledged_, size));
    return segment;
}

void ReliableSender::acknowledge(Time now, std::uint16_t received, Duration timeout) {
    const std::int64_t offset = unwrap(received, acknowledged_);
    if (offset <= acknowledged_ || offset > furthest_) return;
    backlog_ -= static_cast<std::size_t>(offset - acknowledged_);
    if (backlog_ <= queue_.size() / 2)
        queue_.erase(queue_.begin(), queue_.end() - static_cast<std::ptrdiff_t>(backlog_));
    acknowledged_ = offset;
    next_ = std::max(next_, offset);
    resend_at_ = next_ > acknowledged_ ? now + timeout : Time::max();
}

void ReliableReceiver::add(const Segment& segment) {
    const std::int64_t offset = unwrap(segment.offset, received_);
    // What is not taken is not acknowledged, so a peer cannot fill memory faster than it is read.
    if (offset > received_ + reliable_window || std::ssize(stream_) > 2 * reliable_window) return;
    if (Bytes& kept = early_[offset]; kept.size() < segment.bytes.size())
        kept.assign(segment.bytes.begin(), segment.bytes.end());

    while (!early_.empty() && early_.begin()->first <= received_) {
        const auto next = early_.extract(early_.begin());
        const std::int64_t fresh = next.key() + std::ssize(next.mapped()) - received_;
        if (fresh <= 0) continue;
        stream_.insert(stream_.end(), next.mapped().end() - fresh, next.mapped().end());
        received_ += fresh;
    }
    if (early_.size() > max_early) early_.erase(std::prev(early_.end()));
}

std::optional<Bytes> ReliableReceiver::pop() {
    if (stream_.size() < 2) return std::nullopt;
    const std::int64_t size = stream_[0] << 8 | stream_[1];
    broken_ = size > std::int64_t{max_message_bytes};
    if (broken_ || std::ssize(stream_) < 2 + size) return std::nullopt;
    Bytes message{stream_.begin() + 2, stream_.begin() + 2 + size};
    stream_.erase(stream_.begin(), stream_.begin() + 2 + size);
    return message;
}

}  // namespace shrapnel::net
