#include "net/bulk/receiver.hpp"

namespace shrapnel::net {

bool BulkReceiver::receive(Time now, ByteView piece) {
    const auto head = decode<PieceHead>(piece.first(std::min(piece.size(), PieceHead::size)));
    if (!head || head->stream != stream_ || head->index >= have_.size()) return false;
    const std::size_t start = head->index * piece_bytes;
    const ByteView bytes = piece.subspan(PieceHead::size);
    if (bytes.size() != std::min(piece_bytes, size_ - start)) return false;

    if (!quickest_ || static_cast<std::int16_t>(head->sent_ms - quickest_->first) >=
                          milliseconds_in(now - quickest_->second))
        quickest_ = {head->sent_ms, now};
    if (have_[head->index]) return true;
    bytes_.resize(size_);
    std::ranges::copy(bytes, &bytes_[start]);
    have_[head->index] = true;
    received_ += bytes.size();
    while (first_missing_ < have_.size() && have_[first_missing_]) ++first_missing_;
    return true;
}

std::optional<BulkAck> BulkReceiver::poll_ack(Time now) {
    if (!complete() && now < last_receipt_ + (quickest_ ? 20ms : 100ms)) return std::nullopt;
    last_receipt_ = now;
    BulkAck ack{stream_, attempt_, static_cast<std::uint32_t>(first_missing_)};
    if (const auto quickest = std::exchange(quickest_, std::nullopt))
        ack.quickest = {quickest->first, static_cast<std::uint16_t>(milliseconds_in(now - quickest->second))};
    for (std::size_t bit = 0; bit < std::min(receipt_reach, have_.size() - first_missing_); ++bit) {
        if (!have_[first_missing_ + bit]) continue;
        ack.later.resize(bit / 8 + 1);
        ack.later.back() |= static_cast<std::uint8_t>(1 << bit % 8);
    }
    return ack;
}

}  // namespace shrapnel::net
