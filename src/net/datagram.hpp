// Packets and datagrams, which the protocol logic and the transports exchange.
#pragma once

#include <vector>

#include "engine/bytes.hpp"
#include "engine/state/bounded_list.hpp"
#include "net/address.hpp"
#include "net/bit_stream.hpp"

namespace shrapnel::net {

// Small enough for tunnels and VPNs, which drop what they would have to fragment.
inline constexpr std::size_t max_datagram_bytes = 1200;

using DatagramBytes = BoundedList<std::uint8_t, max_datagram_bytes>;

// Up to one datagram of bytes, stored inline with no heap allocation.
class Packet {
public:
    // NOLINTNEXTLINE(modernize-use-equals-default): with a defaulted one, `{}` would zero the storage.
    Packet() {}
    explicit Packet(ByteView bytes) { append(bytes); }

    template <typename Message>
    static Packet of(const Message& message) {
        Packet packet;
        BitWriter writer{packet.grow(max_datagram_bytes)};
        writer.write(message);
        packet.shrink_to(writer.byte_count());
        return packet;
    }

    ByteView view() const { return {data_.data(), size()}; }
    std::span<std::uint8_t> span() { return {data_.data(), size()}; }
    std::size_t size() const { return data_.size(); }

    // Adds `count` bytes at the end, for the caller to fill.
    std::span<std::uint8_t> grow(std::size_t count) {
        data_.resize(size() + count);
        return span().last(count);
    }
    void shrink_to(std::size_t size) { data_.resize(size); }
    void append(ByteView bytes) { data_.append(bytes); }

private:
    DatagramBytes data_;
};

struct Datagram {
    Address peer;  // The destination when sending, and the source when receiving.
    Packet packet;
};

using Outbox = std::vector<Datagram>;

}  // namespace shrapnel::net
