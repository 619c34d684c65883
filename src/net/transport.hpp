// The interface to anything that carries datagrams: a UDP socket, WebSockets, or an in-memory link.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/time.hpp"
#include "net/datagram.hpp"

namespace shrapnel::net {

// What became of a list of datagrams that was handed to a transport.
struct SendResult {
    std::size_t taken = 0;  // Counted from the first. The rest found the send buffer full.
    std::size_t failed =
        0;  // Those of the taken ones that the system refused, as for an unreachable network.
};

// No call blocks. A datagram arrives whole or not at all. One larger than `max_datagram_bytes` is delivered
// empty, so that it still counts against the limit of `Transports::drain`.
class Transport {
public:
    virtual ~Transport() = default;
    virtual std::string_view name() const = 0;
    virtual Address local_address() const = 0;
    // A datagram that cannot be sent at once is lost.
    virtual void send(const Datagram& datagram) = 0;
    virtual SendResult send_all(std::span<const Datagram> datagrams) {
        for (const Datagram& datagram : datagrams) send(datagram);
        return {.taken = datagrams.size()};
    }
    // Whether several threads may be in `send_all` at once, while none is in `receive`.
    virtual bool sends_in_parallel() const { return false; }
    virtual std::optional<Datagram> receive() = 0;
    // How long the last received datagram waited in the receive buffer. Zero if the buffer's capacity is
    // unknown.
    virtual Duration waited() const { return {}; }
    // How many datagrams the receive buffer holds. Zero unless the transport knows this and also supports
    // `waited`.
    virtual std::size_t capacity() const { return 0; }
    // The system's handle to wait on for incoming datagrams; -1 if there is none.
    virtual std::intptr_t handle() const { return -1; }
};

// Whether datagrams to the two leave by the same transport.
bool same_route(const Address& one, const Address& other);

// A set of transports. A datagram leaves by the first one that matches the `via` of its address, and for UDP
// its `family`.
class Transports {
public:
    // The most datagrams that may wait for space in one transport's send buffer: a frame of a full server.
    static constexpr std::size_t max_waiting = 4096;

    void add(std::unique_ptr<Transport> transport);
    const std::vector<std::unique_ptr<Transport>>& members() const { return members_; }
    std::vector<std::unique_ptr<Transport>> take_members() {
        waiting_.clear();
        return std::exchange(members_, {});
    }
    // Returns the transport that reaches `peer`, or null.
    Transport* route_to(const Address& peer) const;

    // Sends what was left waiting, then every datagram in `outbox`, and empties it. The system may grant a
    // send buffer that is smaller than a crowd's frame. So what does not fit waits here for the next call.
    void send(Outbox& outbox);
    // If so, call `send` again soon.
    bool has_waiting() const;
    // How many datagrams were refused by the system or had no space to wait, since the last call.
    std::uint64_t take_failed_sends() { return std::exchange(failed_sends_, 0); }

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
    std::size_t member_for(const Address& peer) const;
    void send_by(std::size_t member, std::span<const Datagram> datagrams);

    std::vector<std::unique_ptr<Transport>> members_;
    std::vector<Outbox> waiting_;  // For each member, the oldest first.
    std::uint64_t failed_sends_ = 0;
};

// A name look-up in progress. The destructor cancels it without waiting.
class Lookup {
public:
    virtual ~Lookup() = default;
    // Returns nothing while the look-up runs; then either at least one address, IPv4 first, or an error.
    virtual std::optional<Result<std::vector<Address>>> poll() = 0;
};

}  // namespace shrapnel::net
