// The interface to anything that carries datagrams: a socket, or an in-memory link.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/time.hpp"
#include "net/datagram.hpp"

namespace shrapnel::net {

// No call blocks. A datagram arrives whole or not at all. One larger than `max_datagram_bytes` is delivered
// empty, so that it still counts against the limit of `Transports::drain`.
class Transport {
public:
    virtual ~Transport() = default;
    virtual std::string_view name() const = 0;
    virtual Address local_address() const = 0;
    virtual void send(const Datagram& datagram) = 0;
    virtual void send_all(std::span<const Datagram> datagrams) {
        for (const Datagram& datagram : datagrams) send(datagram);
    }
    virtual std::optional<Datagram> receive() = 0;
    // How long the last received datagram waited in the receive buffer. Zero if the buffer's capacity is
    // unknown.
    virtual Duration waited() const { return {}; }
    // How many datagrams the receive buffer holds. Zero unless the transport knows this and also supports
    // `waited`.
    virtual std::size_t capacity() const { return 0; }
    // The descriptor to wait on for incoming datagrams; negative if there is none.
    virtual int handle() const { return -1; }
};

// A set of transports. A datagram leaves by the first one that matches the `via` and `family` of its address.
class Transports {
public:
    void add(std::unique_ptr<Transport> transport) { members_.push_back(std::move(transport)); }
    const std::vector<std::unique_ptr<Transport>>& members() const { return members_; }
    // Returns the transport that reaches `peer`, or null.
    Transport* route_to(const Address& peer) const;

    // Sends every datagram in `outbox` and empties it.
    void send(Outbox& outbox) const;

    // Calls `handle(datagram, transport)` for at most `limit` datagrams from each transport, so that a flood
    // on one can neither starve the others nor stall the caller.
    template <typename Handle>
    void drain(std::size_t limit, const Handle& handle) const {
        for (const auto& member : members_) {
            for (std::size_t count = 0; count < limit; ++count) {
                const auto datagram = member->receive();
                if (!datagram) break;
                handle(*datagram, *member);
            }
        }
    }

private:
    std::vector<std::unique_ptr<Transport>> members_;
};

// A name look-up in progress. The destructor cancels it without waiting.
class Lookup {
public:
    virtual ~Lookup() = default;
    // Returns nothing while the look-up runs; then either at least one address, IPv4 first, or an error.
    virtual std::optional<Result<std::vector<Address>>> poll() = 0;
};

}  // namespace shrapnel::net
