#include "net/bulk/receiver.hpp"

namespace shrapnel::net {

bool BulkReceiver::receive(Time now, ByteView chunk) {
    const auto header = decode<ChunkHeader>(chunk.first(std::min(chunk.size(), ChunkHeader::size)));
    if (!header || header->stream != stream_ || header->index >= have_.size()) return false;
    const std::size_t start = header->index * chunk_bytes;
    const ByteView bytes = chunk.subspan(ChunkHeader::size);
    if (bytes.size() != std::min(chunk_bytes, size_ - start)) return false;

    record_arrival({.sent_ms = header->sent_ms, .received = now});
    if (have_[header->index]) return true;
    bytes_.resize(size_);
    std::ranges::copy(bytes, &bytes_[start]);
    have_[header->index] = true;
    received_ += bytes.size();
    while (first_missing_ < have_.size() && have_[first_missing_]) ++first_missing_;
    return true;
}

// The two clocks have an unknown offset, but transit times can still be compared: a chunk was at least as
// fast as an earlier one if the gap between their departures is at least the gap between their arrivals.
void BulkReceiver::record_arrival(const Arrival& arrival) {
    if (fastest_) {
        const auto departure_gap = static_cast<std::int16_t>(arrival.sent_ms - fastest_->sent_ms);
        if (departure_gap < milliseconds_in(arrival.received - fastest_->received)) return;
    }
    fastest_ = arrival;
}

std::optional<BulkAck> BulkReceiver::poll_ack(Time now) {
    constexpr Duration active_interval = 20ms;
    // While no chunks arrive, acknowledgements are still sent, because they are also the request.
    constexpr Duration idle_interval = 100ms;
    if (!complete() && now < last_ack_ + (fastest_ ? active_interval : idle_interval)) return std::nullopt;
    last_ack_ = now;
    BulkAck ack{
        .stream = stream_, .attempt = attempt_, .first_missing = static_cast<std::uint32_t>(first_missing_)};
    if (fastest_) {
        ack.rtt_sample =
            RttSample{.sent_ms = fastest_->sent_ms,
                      .held_ms = static_cast<std::uint16_t>(milliseconds_in(now - fastest_->received))};
        fastest_.reset();
    }
    for (std::size_t bit = 0; bit < std::min(ack_window_chunks, have_.size() - first_missing_); ++bit) {
        if (!have_[first_missing_ + bit]) continue;
        ack.selective.resize(bit / 8 + 1);
        ack.selective.back() |= static_cast<std::uint8_t>(1 << bit % 8);
    }
    return ack;
}

}  // namespace shrapnel::net
