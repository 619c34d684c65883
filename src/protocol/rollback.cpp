#include "protocol/rollback.hpp"

#include "net/datagram.hpp"

namespace shrapnel::protocol {

// FNV-1a.
std::uint32_t hash_of(const game::ball::World& world) {
    const net::Packet fields = net::Packet::of(BallState{world});
    std::uint32_t hash = 0x811c9dc5;
    for (const std::uint8_t byte : fields.view()) hash = (hash ^ byte) * 0x01000193;
    return hash;
}

}  // namespace shrapnel::protocol
