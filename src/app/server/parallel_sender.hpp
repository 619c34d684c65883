// Lets the server's workers send at the same time. A transport that allows it is used with no lock, so the
// system calls, which are most of a crowd's sending, run in parallel too.
#pragma once

#include <mutex>

#include "net/transport.hpp"

namespace shrapnel::app {

// Make one for each frame. While it is in use, nothing else may use the transports.
class ParallelSender {
public:
    explicit ParallelSender(net::Transports& transports)
        : transports_{transports}, has_waiting_{transports.has_waiting()} {}

    // Any thread may call it. It empties the outbox.
    void send(net::Outbox& outbox);
    // Those that Transports::take_failed_sends does not count.
    std::uint64_t failed_sends() const { return failed_sends_; }

private:
    net::Transports& transports_;
    bool has_waiting_;  // If so, all go through the lock, so that they do not overtake.
    std::mutex mutex_;  // Guards the transports' queues, and the count.
    std::uint64_t failed_sends_ = 0;
};

}  // namespace shrapnel::app
