// The sending end of a bulk stream: it tracks the chunks in flight, detects losses and retransmits.
#pragma once

#include <deque>

#include "net/bulk/congestion_control.hpp"
#include "net/bulk/messages.hpp"

namespace shrapnel::net {

class BulkSender {
public:
    // `bytes` must outlive the sender.
    BulkSender(StreamId stream, ByteView bytes)
        : stream_{stream}, bytes_{bytes}, acknowledged_(chunks_in(bytes.size())) {}

    void receive(Time now, const BulkAck& ack);
    // Returns the next chunk to send, if congestion control allows one now. Retransmissions go first.
    std::optional<Packet> poll_chunk(Time now);
    bool complete() const { return first_missing_ == acknowledged_.size(); }

private:
    struct SentChunk {
        std::size_t index = 0;
        Time sent;
        bool is_repeat = false;
    };

    void note_round_trip(Time now, const RttSample& sample);
    void detect_losses();
    void mark_lost_before(Time time);
    std::optional<std::size_t> next_index();

    StreamId stream_;
    ByteView bytes_;
    std::vector<bool> acknowledged_;
    std::size_t first_missing_ = 0;
    std::size_t first_unsent_ = 0;
    std::deque<SentChunk> in_flight_;  // Oldest first.
    std::deque<std::size_t> lost_;
    std::optional<Time> newest_delivered_;  // When the newest chunk that is known to have arrived was sent.
    Duration reordering_{};                 // The most by which a chunk has been overtaken.
    CongestionControl congestion_;
};

}  // namespace shrapnel::net
