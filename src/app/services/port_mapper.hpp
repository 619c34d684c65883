// Keeps the game's port forwarded by the router for as long as it lives.
#pragma once

#include <chrono>
#include <memory>

#include "engine/io/log.hpp"
#include "ui/share_address.hpp"

namespace shrapnel::app {

// Its thread is not joined, since a search cannot be cut short. Ending waits only for the router to drop a
// forwarding that was made, and not long: the lease ends it otherwise.
class PortMapper {
public:
    // `server` is the address of the server's IPv4 socket.
    PortMapper(const net::Address& server, std::chrono::seconds lease, Log& log);
    PortMapper(const PortMapper&) = delete;
    PortMapper& operator=(const PortMapper&) = delete;
    ~PortMapper();

    ui::RouterNews news() const;

private:
    class Job;
    std::shared_ptr<Job> job_;
};

}  // namespace shrapnel::app
