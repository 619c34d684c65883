// The receiving end of a bulk stream: it reassembles the chunks and acknowledges them.
#pragma once

#include "engine/time.hpp"
#include "net/bulk/messages.hpp"

namespace shrapnel::net {

class BulkReceiver {
public:
    // The buffer of `size` bytes is not allocated until the first chunk arrives.
    BulkReceiver(StreamId stream, std::uint8_t attempt, std::size_t size)
        : stream_{stream}, attempt_{attempt}, size_{size}, have_(chunks_in(size)) {}

    // Returns false if `chunk` is malformed or belongs to another stream.
    bool receive(Time now, ByteView chunk);
    // Returns an acknowledgement if one is due.
    std::optional<BulkAck> poll_ack(Time now);

    std::size_t received() const { return received_; }
    bool complete() const { return received_ == size_; }
    Bytes take() { return std::move(bytes_); }

private:
    struct Arrival {
        std::uint16_t sent_ms = 0;
        Time received;
    };

    void record_arrival(const Arrival& arrival);

    StreamId stream_;
    std::uint8_t attempt_;
    std::size_t size_;
    Bytes bytes_;
    std::vector<bool> have_;
    std::size_t received_ = 0;
    std::size_t first_missing_ = 0;
    // The chunk with the shortest transit time since the last acknowledgement.
    std::optional<Arrival> fastest_;
    Time last_ack_ = Time::min();
};

}  // namespace shrapnel::net
