#include "net/bulk/sender.hpp"

namespace shrapnel::net {
namespace {

std::uint16_t stamp_of(Time time) {
    return static_cast<std::uint16_t>(milliseconds_in(time.time_since_epoch()));
}

}  // namespace

void BulkSender::receive(Time now, const BulkAck& ack) {
    const std::size_t end = std::min(ack.first_missing + 8 * ack.later.size(), arrived_.size());
    for (std::size_t index = first_missing_; index < end; ++index) {
        if (ack.covers(index)) arrived_[index] = true;
    }
    while (!complete() && arrived_[first_missing_]) ++first_missing_;
    if (const auto& quickest = ack.quickest) {
        const auto ms = static_cast<std::int16_t>(stamp_of(now) - quickest->sent_ms - quickest->held_ms);
        pace_.note_round_trip(std::max<int>(ms, 0) * 1ms);
    }

    std::optional<Time> newest;
    std::erase_if(in_flight_, [&](const Flight& flight) {
        if (!arrived_[flight.index]) return false;
        pace_.note_fate(false);
        newest = flight.sent;
        return true;
    });
    // One that has been overtaken by more than jitter explains is lost.
    if (newest) give_up_on_those_before(*newest - pace_.round_trip() / 3 - 2ms);
    pace_.adjust(now);
}

void BulkSender::give_up_on_those_before(Time time) {
    for (; !in_flight_.empty() && in_flight_.front().sent < time; in_flight_.pop_front()) {
        lost_.push_back(in_flight_.front().index);
        pace_.note_fate(true);
    }
}

std::optional<std::size_t> BulkSender::next_index() {
    while (!lost_.empty()) {
        const std::size_t index = lost_.front();
        lost_.pop_front();
        if (!arrived_[index]) return index;
    }
    while (first_unsent_ < std::min(first_missing_ + receipt_reach, arrived_.size())) {
        if (!arrived_[first_unsent_++]) return first_unsent_ - 1;
    }
    return std::nullopt;
}

std::optional<Packet> BulkSender::poll_chunk(Time now) {
    give_up_on_those_before(now - 2 * pace_.round_trip() - 150ms);
    const auto index = pace_.allows(now, in_flight_.size()) ? next_index() : std::nullopt;
    if (!index) return std::nullopt;
    pace_.note_sent(now);
    in_flight_.push_back({*index, now});
    Packet piece = Packet::of(PieceHead{stream_, static_cast<std::uint16_t>(*index), stamp_of(now)});
    const ByteView rest = bytes_.subspan(*index * piece_bytes);
    piece.append(rest.first(std::min(rest.size(), piece_bytes)));
    return piece;
}

}  // namespace shrapnel::net
