// Which of this machine's addresses each peer sent to.
//
// A socket that is bound to all addresses would reply from whichever one the system prefers, and the peer's
// firewall would drop that reply. So a reply names its source address in a control message. It never names an
// interface, because the route back may leave by another one than the request came in by.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>

#include "net/address.hpp"

namespace shrapnel::platform {

class ReplyAddresses {
public:
    // `local` is the address that the peer's datagram went to. Its scope is the interface that it came in by.
    void remember(const net::Address& peer, net::Address local);
    // Null for a peer that has not sent to this socket, and the system then picks the source. The scope is
    // set only for a link-local address, which means nothing without its interface.
    const net::Address* source_for(const net::Address& peer) const;

private:
    static constexpr std::size_t generation_size = 16384;

    // It has a random seed, so that senders cannot choose addresses that collide.
    struct Hash {
        std::size_t operator()(const net::Address& address) const;
    };

    // Each datagram is looked up here, and a flat map takes one load from memory where a std::unordered_map
    // takes three.
    using Table = boost::unordered_flat_map<net::Address, net::Address, Hash>;

    // When the first table is full, it replaces the second. So peers that have gone silent are forgotten.
    Table recent_;
    Table older_;
};

}  // namespace shrapnel::platform
