// Keeps the game's port forwarded by the router for as long as the PortMapper exists.
#pragma once

#include <chrono>
#include <memory>

#include "engine/io/log.hpp"
#include "net/address.hpp"
#include "platform/native/worker_thread.hpp"
#include "ui/share_address.hpp"

namespace shrapnel::app {

// A search for the router cannot be interrupted, so the mapper has a worker of its own that is never joined.
// The destructor waits only if a port was forwarded, and at most a second for the router to remove it.
// Otherwise the forwarding ends with its lease.
class PortMapper {
public:
    // `server` is the address of the server's IPv4 socket. `with_tcp` forwards its TCP port too, for
    // browsers.
    PortMapper(const net::Address& server, bool with_tcp, std::chrono::seconds lease, Log& log);
    PortMapper(const PortMapper&) = delete;
    PortMapper& operator=(const PortMapper&) = delete;
    ~PortMapper();

    ui::PortMappingStatus status() const;
    bool with_tcp() const { return with_tcp_; }

private:
    class Mapping;

    bool with_tcp_;
    platform::WorkerThread worker_{{.shutdown = ExecutorPolicy::Shutdown::detach}};
    std::shared_ptr<Mapping> mapping_;
};

}  // namespace shrapnel::app
