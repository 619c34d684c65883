// Which of this machine's addresses each peer sent to.
//
// A socket that is bound to all addresses would reply from whichever one the system prefers, and the peer's
// firewall would drop that reply. So a reply names its source address in a control message. It never names an
// interface, because the route back may leave by another one than the request came in by.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <cstddef>
#include <unordered_map>

#include "net/address.hpp"

namespace shrapnel::platform {

class ReplyAddresses {
public:
    struct ControlMessage {
        alignas(cmsghdr) std::array<std::byte, CMSG_SPACE(sizeof(in6_pktinfo))> bytes{};
        std::size_t size = 0;
    };

    // `packet_info` is the IP_PKTINFO or IPV6_PKTINFO message that came with the peer's datagram.
    void remember(const net::Address& peer, const cmsghdr& packet_info);
    // The message is empty for a peer that has not sent to this socket, and the system then picks the source.
    ControlMessage control_for(const net::Address& peer) const;

private:
    static constexpr std::size_t generation_size = 16384;

    // It has a random seed, so that senders cannot choose addresses that collide.
    struct Hash {
        std::size_t operator()(const net::Address& address) const;
    };

    // When the first table is full, it replaces the second. So peers that have gone silent are forgotten.
    std::unordered_map<net::Address, ControlMessage, Hash> recent_;
    std::unordered_map<net::Address, ControlMessage, Hash> older_;
};

}  // namespace shrapnel::platform
