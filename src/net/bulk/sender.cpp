#include "net/bulk/sender.hpp"

namespace shrapnel::net {
namespace {

std::uint16_t timestamp_of(Time time) {
    return static_cast<std::uint16_t>(milliseconds_in(time.time_since_epoch()));
}

}  // namespace

void BulkSender::receive(Time now, const BulkAck& ack) {
    const std::size_t end = std::min(ack.first_missing + 8 * ack.selective.size(), acknowledged_.size());
    for (std::size_t index = first_missing_; index < end; ++index) {
        if (ack.acknowledges(index)) acknowledged_[index] = true;
    }
    while (!complete() && acknowledged_[first_missing_]) ++first_missing_;
    if (ack.rtt_sample) note_round_trip(now, *ack.rtt_sample);
    detect_losses();
    congestion_.adjust(now);
}

// The timestamps have 16 bits. After a stall of half a minute the difference comes out negative, and must not
// be taken for the shortest round trip of all.
void BulkSender::note_round_trip(Time now, const RttSample& sample) {
    constexpr int rounding_ms = 2;
    const auto ms = static_cast<std::int16_t>(timestamp_of(now) - sample.sent_ms - sample.held_ms);
    if (ms >= -rounding_ms) congestion_.on_round_trip(now, std::max<int>(ms, 0) * 1ms);
}

// A chunk is lost if one sent after it has arrived, and the gap is more than reordering can explain. A
// repeated chunk is no evidence of that, since it may be the first copy that has arrived.
void BulkSender::detect_losses() {
    const std::optional<Time> newest_before = newest_delivered_;
    std::erase_if(in_flight_, [&](const SentChunk& chunk) {
        if (!acknowledged_[chunk.index]) return false;
        congestion_.on_delivered();
        if (chunk.is_repeat) return true;
        if (newest_before) reordering_ = std::max(reordering_, *newest_before - chunk.sent);
        newest_delivered_ = std::max(newest_delivered_.value_or(chunk.sent), chunk.sent);
        return true;
    });
    const Duration reorder_window = std::max(congestion_.round_trip() / 3, reordering_ * 3 / 2) + 2ms;
    if (newest_delivered_) mark_lost_before(*newest_delivered_ - reorder_window);
}

void BulkSender::mark_lost_before(Time time) {
    while (!in_flight_.empty() && in_flight_.front().sent < time) {
        lost_.push_back(in_flight_.front().index);
        in_flight_.pop_front();
        congestion_.on_lost();
    }
}

std::optional<std::size_t> BulkSender::next_index() {
    while (!lost_.empty()) {
        const std::size_t index = lost_.front();
        lost_.pop_front();
        if (!acknowledged_[index]) return index;
    }
    while (first_unsent_ < std::min(first_missing_ + ack_window_chunks, acknowledged_.size())) {
        const std::size_t index = first_unsent_++;
        if (!acknowledged_[index]) return index;
    }
    return std::nullopt;
}

std::optional<Packet> BulkSender::poll_chunk(Time now) {
    // The timeout finds losses at the tail, where no later chunk can reveal them.
    const Duration retransmit_timeout = 2 * congestion_.round_trip() + 150ms;
    mark_lost_before(now - retransmit_timeout);
    const std::size_t first_unsent = first_unsent_;
    const auto index = congestion_.allows(now, in_flight_.size()) ? next_index() : std::nullopt;
    if (!index) return std::nullopt;
    congestion_.on_sent(now);
    in_flight_.push_back({.index = *index, .sent = now, .is_repeat = *index < first_unsent});
    Packet chunk = Packet::of(ChunkHeader{
        .stream = stream_, .index = static_cast<std::uint16_t>(*index), .sent_ms = timestamp_of(now)});
    const ByteView rest = bytes_.subspan(*index * chunk_bytes);
    chunk.append(rest.first(std::min(rest.size(), chunk_bytes)));
    return chunk;
}

}  // namespace shrapnel::net
