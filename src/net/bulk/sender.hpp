// The end of a bulk stream that has the bytes.
#pragma once

#include <deque>

#include "net/bulk/congestion_control.hpp"
#include "net/bulk/messages.hpp"

namespace shrapnel::net {

class BulkSender {
public:
    // `bytes` must outlive it.
    BulkSender(StreamId stream, ByteView bytes)
        : stream_{stream}, bytes_{bytes}, arrived_(chunks_in(bytes.size())) {}

    void receive(Time now, const BulkAck& ack);
    // The next piece, if its pace allows one.
    std::optional<Packet> poll_chunk(Time now);
    bool complete() const { return first_missing_ == arrived_.size(); }

private:
    struct Flight {
        std::size_t index = 0;
        Time sent;
    };

    void give_up_on_those_before(Time time);
    std::optional<std::size_t> next_index();

    StreamId stream_;
    ByteView bytes_;
    std::vector<bool> arrived_;
    std::size_t first_missing_ = 0;
    std::size_t first_unsent_ = 0;
    std::deque<Flight> in_flight_;  // The oldest first.
    std::deque<std::size_t> lost_;
    CongestionControl pace_;
};

}  // namespace shrapnel::net
