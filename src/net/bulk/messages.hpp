// A bulk stream transfers one large block of bytes, such as a map, alongside a connection's other traffic.
// The reliable stream is unsuitable: its window is small, and game messages would wait behind the transfer.
//
//   receiver                                sender
//   BulkAck (first missing 0)          ->
//                                      <-   chunks 0, 1 (lost), 2, 3
//   BulkAck (first missing 1; 2, 3)    ->
//                                      <-   chunks 1, 4, 5
//
// Both ends know the size in advance. Each acknowledgement describes everything that has arrived, and also
// serves as the request. So a stream needs no opening message, a lost acknowledgement needs no repair, and an
// interrupted transfer resumes where it stopped. CongestionControl decides how fast chunks are sent.
#pragma once

#include "net/datagram.hpp"

namespace shrapnel::net {

using StreamId = std::uint32_t;

inline constexpr std::size_t chunk_bytes = 1152;
inline constexpr std::size_t max_chunks = 1 << 16;
// How many chunks past the first missing one an acknowledgement can describe. The sender goes no further.
inline constexpr std::size_t ack_window_chunks = 2048;

constexpr std::size_t chunks_in(std::size_t bytes) {
    return (bytes + chunk_bytes - 1) / chunk_bytes;
}

// The chunk's bytes follow this header.
struct ChunkHeader {
    static constexpr std::size_t size = 8;
    StreamId stream = 0;
    std::uint16_t index = 0;
    std::uint16_t sent_ms = 0;  // The low bits of the sender's clock.

    bool operator==(const ChunkHeader&) const = default;
    void serialize(auto& bits) {
        bits.whole(stream);
        bits.whole(index);
        bits.whole(sent_ms);
    }
};

// Echoes the chunk with the shortest transit time since the last acknowledgement. The sender's round-trip
// time is its clock now, minus `sent_ms`, minus the `held_ms` that the receiver waited before acknowledging.
struct RttSample {
    std::uint16_t sent_ms = 0;
    std::uint16_t held_ms = 0;

    bool operator==(const RttSample&) const = default;
    void serialize(auto& stream) {
        stream.whole(sent_ms);
        stream.whole(held_ms);
    }
};

struct BulkAck {
    StreamId stream = 0;
    std::uint8_t attempt = 0;  // Increases, modulo 256, when the receiver starts again from nothing.
    std::uint32_t first_missing = 0;
    std::optional<RttSample> rtt_sample{};
    // Selective acknowledgements: one bit per chunk from `first_missing` on, lowest bit first.
    Bytes selective{};

    bool operator==(const BulkAck&) const = default;
    void serialize(auto& bits) {
        bits.whole(stream);
        bits.whole(attempt);
        bits.ranged(first_missing, 0, max_chunks);
        bits.maybe(rtt_sample);
        bits.text(selective, ack_window_chunks / 8);
    }

    bool acknowledges(std::size_t index) const {
        if (index < first_missing) return true;
        const std::size_t bit = index - first_missing;
        return bit / 8 < selective.size() && (selective[bit / 8] >> bit % 8 & 1) != 0;
    }
};

}  // namespace shrapnel::net
