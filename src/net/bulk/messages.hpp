// A bulk stream moves one large run of bytes, whose size both ends know, beside a connection's other traffic.
// The receiver asks by sending receipts, so a stream needs no opening and goes on wherever it was left.
#pragma once

#include "net/datagram.hpp"

namespace shrapnel::net {

using StreamId = std::uint32_t;

inline constexpr std::size_t piece_bytes = 1152;
inline constexpr std::size_t max_chunks = 1 << 16;
// How far past the first missing piece a receipt reaches, and so the sender may go.
inline constexpr std::size_t receipt_reach = 2048;

constexpr std::size_t chunks_in(std::size_t bytes) {
    return (bytes + piece_bytes - 1) / piece_bytes;
}

// The bytes follow it.
struct PieceHead {
    static constexpr std::size_t size = 8;
    StreamId stream = 0;
    std::uint16_t index = 0;
    std::uint16_t sent_ms = 0;  // By the sender's clock.

    bool operator==(const PieceHead&) const = default;
    void serialize(auto& stream_of_bits) {
        stream_of_bits.whole(stream);
        stream_of_bits.whole(index);
        stream_of_bits.whole(sent_ms);
    }
};

// The piece that came the quickest since the last receipt, and how long ago it did.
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
    std::uint8_t attempt = 0;  // Higher for a receiver that has started afresh, modulo 256.
    std::uint32_t first_missing = 0;
    std::optional<RttSample> quickest{};
    Bytes later{};  // A bit for each piece from the first missing one on, the lowest bit first.

    bool operator==(const BulkAck&) const = default;
    void serialize(auto& stream_of_bits) {
        stream_of_bits.whole(stream);
        stream_of_bits.whole(attempt);
        stream_of_bits.ranged(first_missing, 0, max_chunks);
        stream_of_bits.maybe(quickest);
        stream_of_bits.text(later, receipt_reach / 8);
    }

    bool covers(std::size_t index) const {
        if (index < first_missing) return true;
        const std::size_t bit = index - first_missing;
        return bit / 8 < later.size() && (later[bit / 8] >> bit % 8 & 1) != 0;
    }
};

}  // namespace shrapnel::net
