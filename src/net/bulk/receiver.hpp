// The end of a bulk stream that asks for it and puts it together.
#pragma once

#include "engine/time.hpp"
#include "net/bulk/messages.hpp"

namespace shrapnel::net {

class BulkReceiver {
public:
    // It takes no memory for `size` until a piece has come.
    BulkReceiver(StreamId stream, std::uint8_t attempt, std::size_t size)
        : stream_{stream}, attempt_{attempt}, size_{size}, have_(chunks_in(size)) {}

    // False if it is not a piece of this stream.
    bool receive(Time now, ByteView piece);
    // When one is due.
    std::optional<BulkAck> poll_ack(Time now);

    std::size_t received() const { return received_; }
    bool complete() const { return received_ == size_; }
    Bytes take() { return std::move(bytes_); }

private:
    StreamId stream_;
    std::uint8_t attempt_;
    std::size_t size_;
    Bytes bytes_;
    std::vector<bool> have_;
    std::size_t received_ = 0;
    std::size_t first_missing_ = 0;
    std::optional<std::pair<std::uint16_t, Time>> quickest_;  // Its stamp, and when it came.
    Time last_receipt_ = Time::min();
};

}  // namespace shrapnel::net
