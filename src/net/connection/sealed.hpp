// Every datagram after the handshake:
//
//   8 bits    Kind::sealed
//   32 bits   connection id               } in the clear, and authenticated
//   16 bits   packet number, low bits     } the whole number is the nonce
//   ...       Envelope, padded to a byte  } encrypted
//   ...       payload, after Data or Bulk }
//   16 bytes  authentication tag
#pragma once

#include <variant>

#include "net/connection/reliable.hpp"
#include "net/handshake.hpp"

namespace shrapnel::net {

struct SealedHeader {
    static constexpr Kind kind = Kind::sealed;
    static constexpr std::size_t size = 7;
    ConnectionId id = 0;
    std::uint16_t number = 0;

    bool operator==(const SealedHeader&) const = default;
    void serialize(auto& stream) {
        stream.whole(id);
        stream.whole(number);
    }

    // Returns nothing if `bytes` is too short for a sealed datagram or is of another kind.
    static std::optional<SealedHeader> of(ByteView bytes) {
        return bytes.size() > size + tag_bytes ? unpack<SealedHeader>(bytes.first(size)) : std::nullopt;
    }
};

// Names the newest packet received and how long ago it arrived. The peer computes the round-trip time from
// this.
struct Echo {
    static constexpr int max_held_ms = 127;
    std::uint8_t number = 0;
    std::uint8_t held_ms = 0;

    bool operator==(const Echo&) const = default;
    void serialize(auto& stream) {
        stream.whole(number);
        stream.ranged(held_ms, 0, max_held_ms);
    }
};

struct Data {
    static constexpr int max_loss_percent = 31;
    static constexpr std::size_t max_bytes = 5;  // The encoded size with the Envelope, but without a segment.
    static constexpr std::size_t segment_overhead = 4;
    std::optional<Echo> echo;
    std::uint8_t loss_percent = 0;  // The loss among the packets that travel the other way.
    std::uint16_t reliable_received = 0;
    std::optional<Segment> segment;

    bool operator==(const Data&) const = default;
    void serialize(auto& stream) {
        stream.maybe(echo);
        stream.ranged(loss_percent, 0, max_loss_percent);
        stream.whole(reliable_received);
        stream.maybe(segment);
    }
};

// The game defines the meaning of `code`.
struct Close {
    static constexpr std::size_t max_text_bytes = 255;
    std::uint8_t code = 0;
    std::string text;

    bool operator==(const Close&) const = default;
    void serialize(auto& stream) {
        stream.whole(code);
        stream.text(text, max_text_bytes);
    }
};

// The server sends this to a client's new address, and sends nothing else there until the client echoes it.
struct PathCheck {
    std::uint32_t number = 0;

    bool operator==(const PathCheck&) const = default;
    void serialize(auto& stream) { stream.whole(number); }
};

// Marks the bytes after the Envelope as a chunk or an acknowledgement of a bulk stream.
struct Bulk {
    bool operator==(const Bulk&) const = default;
    void serialize(auto& /*stream*/) {}
};

struct Envelope {
    std::variant<Data, Close, PathCheck, Bulk> content;

    bool operator==(const Envelope&) const = default;
    void serialize(auto& stream) { stream.one_of(content); }
};

}  // namespace shrapnel::net
