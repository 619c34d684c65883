// A way for datagrams to travel: a socket, or a link in memory.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/time.hpp"
#include "net/datagram.hpp"

namespace shrapnel::net {

// Nothing blocks. A datagram arrives whole or not at all. One over `max_datagram_bytes` arrives empty, so
// that it still counts against the limit of a drain.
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
    // How long the datagram that was received last had been waiting, if `room` is not zero.
    virtual Duration waited() const { return {}; }
    // How many datagrams can wait. Zero unless it knows both that and how long they do.
    virtual std::size_t room() const { return 0; }
    // What the system can wait on for it; negative if there is nothing.
    virtual int handle() const { return -1; }
};

// Several transports as one. A datagram leaves by the first that has the kind and the family of its address.
class Transports {
public:
    void add(std::unique_ptr<Transport> transport) { members_.push_back(std::move(transport)); }
    const std::vector<std::unique_ptr<Transport>>& members() const { return members_; }
    // The one to send to `peer` by; null if there is none.
    Transport* route_to(const Address& peer) const;

    // Empties `outbox`.
    void send(Outbox& outbox) const;

    // Calls `handle(datagram, transport)` for at most `limit` from each, so that a flood on one neither
    // starves the others nor holds the caller.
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

// A name look-up under way. Destroying it cancels it without waiting.
class Lookup {
public:
    virtual ~Lookup() = default;
    // Nothing until it has ended; then at least one address, IPv4 first, or why there is none.
    virtual std::optional<Result<std::vector<Address>>> poll() = 0;
};

}  // namespace shrapnel::net
