// A TCP port and its connections, none of which can make it wait.
#pragma once

#include <memory>
#include <optional>

#include "engine/bytes.hpp"
#include "engine/time.hpp"
#include "net/address.hpp"

namespace shrapnel::platform {

class TcpServer {
public:
    static constexpr std::size_t max_connections = 16;
    static constexpr std::size_t max_per_address = 8;
    // A peer that leaves more than this unread, in either direction, is dropped.
    static constexpr std::size_t max_unsent_bytes = 1 << 20;
    static constexpr std::size_t max_unread_bytes = 64 << 10;

    struct Connection {
        std::uint64_t id = 0;
        net::Address peer;
        Time opened;
        Bytes in;                      // For the user to take from.
        Bytes out;                     // And to add to.
        bool ended = false;            // The peer will send no more.
        std::optional<Time> close_by;  // It is closed once `out` is sent, or then.
    };

    static Result<std::unique_ptr<TcpServer>> open(const net::Address& local);
    virtual ~TcpServer() = default;

    // Sends, accepts and receives, waiting up to `patience` for any of them. It gives those that are open.
    virtual std::vector<Connection*> exchange(Duration patience) = 0;
    // From any thread: ends the wait.
    virtual void wake() = 0;
};

}  // namespace shrapnel::platform
