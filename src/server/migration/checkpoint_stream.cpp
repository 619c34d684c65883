#include "server/migration/checkpoint_stream.hpp"

#include "protocol/delta.hpp"
#include "server/migration/checkpoint.hpp"

namespace shrapnel::server {

bool CheckpointSender::begin(Bytes checkpoint) {
    const Bytes delta = protocol::pack_delta(checkpoint, base_);
    const std::size_t count = (delta.size() + CheckpointPart::max_bytes - 1) / CheckpointPart::max_bytes;
    if (checkpoint.size() > Checkpoint::max_bytes || count == 0 || count > CheckpointPart::max_count)
        return false;
    ++number_;
    bytes_ = std::move(checkpoint);
    parts_.clear();
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t from = delta.size() * index / count;
        const ByteView bytes = ByteView{delta}.subspan(from, delta.size() * (index + 1) / count - from);
        parts_.push_back({.part = {.number = number_,
                                   .base = base_number_,
                                   .count = static_cast<std::uint8_t>(count),
                                   .index = static_cast<std::uint8_t>(index),
                                   .bytes = {bytes.begin(), bytes.end()}}});
    }
    return true;
}

std::optional<CheckpointPart> CheckpointSender::poll(Time now, Duration resend_after) {
    const auto oldest = std::ranges::min_element(parts_, {}, &Unacknowledged::sent);
    if (oldest == parts_.end() || oldest->sent > now - resend_after) return std::nullopt;
    oldest->sent = now;
    return oldest->part;
}

bool CheckpointSender::acknowledge(const CheckpointAck& ack) {
    if (idle()) return false;
    if (ack.complete == number_) {
        parts_.clear();
        base_number_ = number_;
        base_ = std::exchange(bytes_, {});
        return true;
    }
    const auto has_arrived = [&](const Unacknowledged& each) {
        return std::ranges::count(ack.parts, each.part.index) > 0;
    };
    if (ack.partial == number_ && !std::ranges::all_of(parts_, has_arrived))
        std::erase_if(parts_, has_arrived);
    return false;
}

std::optional<Bytes> CheckpointReceiver::receive(const CheckpointPart& part) {
    if (part.number <= newest_.number || part.number < partial_) return std::nullopt;
    if (part.number > partial_ || parts_.size() != part.count) parts_.assign(part.count, std::nullopt);
    partial_ = part.number;
    parts_[part.index] = part.bytes;
    Bytes delta;
    for (const std::optional<Bytes>& each : parts_) {
        if (!each) return std::nullopt;
        append(delta, *each);
    }
    parts_.clear();
    const Complete& base = part.base == newest_.number ? newest_ : previous_;
    auto bytes = base.number == part.base ? protocol::unpack_delta(delta, base.bytes, Checkpoint::max_bytes)
                                          : std::nullopt;
    if (bytes) previous_ = std::exchange(newest_, {.number = part.number, .bytes = *bytes});
    return bytes;
}

CheckpointAck CheckpointReceiver::ack() const {
    CheckpointAck ack{.complete = newest_.number, .partial = partial_};
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        if (parts_[index]) ack.parts.push_back(static_cast<std::uint8_t>(index));
    }
    return ack;
}

}  // namespace shrapnel::server
