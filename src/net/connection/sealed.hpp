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

    // Nothing unless `bytes` can be a sealed datagram.
    static std::optional<SealedHeader> of(ByteView bytes) {
        return bytes.size() > size + tag_bytes ? unpack<SealedHeader>(bytes.first(size)) : std::nullopt;
    }
};

// The newest packet that has arrived and how long ago it did, from which its sender gets the round trip.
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
    static constexpr std::size_t max_bytes = 5;  // In its Envelope, without the segment.
    static constexpr std::size_t segment_overhead = 4;
    std::optional<Echo> echo;
    std::uint8_t loss_percent = 0;  // Of the packets coming the other way.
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

// The meaning of `code` is the game's.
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

// Sent to a client's new address, which must return the number before anything else goes there.
struct PathCheck {
    std::uint32_t number = 0;

    bool operator==(const PathCheck&) const = default;
    void serialize(auto& stream) { stream.whole(number); }
};

// What follows belongs to a bulk stream.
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
