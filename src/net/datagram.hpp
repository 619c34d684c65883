// What logic and transports hand each other.
#pragma once

#include <vector>

#include "engine/bytes.hpp"
#include "net/address.hpp"
#include "net/bit_stream.hpp"

namespace shrapnel::net {

// Small enough for tunnels and VPNs, which drop what they would have to fragment.
inline constexpr std::size_t max_datagram_bytes = 1200;

// Up to a datagram's worth of bytes, held without the heap.
class Packet {
public:
    Packet() = default;
    explicit Packet(ByteView bytes) { append(bytes); }

    template <typename Message>
    static Packet of(const Message& message) {
        Packet packet;
        BitWriter writer{packet.data_};
        writer.write(message);
        packet.grow(writer.byte_count());
        return packet;
    }

    ByteView view() const { return {data_.data(), size_}; }
    std::span<std::uint8_t> span() { return {data_.data(), size_}; }
    std::size_t size() const { return size_; }

    // Adds `count` bytes at the end, for the caller to fill.
    std::span<std::uint8_t> grow(std::size_t count) {
        assert(size_ + count <= data_.size());
        size_ += count;
        return span().last(count);
    }

    void append(ByteView bytes) { std::ranges::copy(bytes, grow(bytes.size()).begin()); }

private:
    std::array<std::uint8_t, max_datagram_bytes> data_{};
    std::size_t size_ = 0;
};

struct Datagram {
    Address peer;  // Where it goes, or where it came from.
    Packet packet;
};

using Outbox = std::vector<Datagram>;

}  // namespace shrapnel::net
