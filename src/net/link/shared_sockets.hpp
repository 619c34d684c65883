// One program's sockets, used by its client and its server together.
//
// A NAT lets a datagram in only to a port from which one has gone out. So a guest who becomes the host must
// serve on the very port that the others have been introduced to, and a host who becomes a guest must play
// from the port that its successor knows.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "net/transport.hpp"

namespace shrapnel::net {

// Any thread may call any function. Whichever side reads a socket sorts what it finds, and queues what is the
// other's: a sealed datagram by its connection id, and any other by its kind.
class SharedSockets {
public:
    enum class Side : std::uint8_t { client, server };

    void add(Transports sockets);
    // One transport for each socket, which it keeps open. A side may have only one set of them at a time.
    Transports ends(Side side) const;
    std::vector<Address> local_addresses() const;

private:
    class Socket;
    class End;

    mutable std::mutex mutex_;
    std::vector<std::shared_ptr<Socket>> sockets_;
};

}  // namespace shrapnel::net
