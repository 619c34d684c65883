// A TCP port with a thread of its own, so that nothing a peer does can hold up a frame.
#pragma once

#include <functional>
#include <thread>

#include "platform/clock.hpp"
#include "platform/network/tcp_server.hpp"

namespace shrapnel::app {

using TcpConnections = std::span<platform::TcpServer::Connection* const>;

class TcpService {
public:
    // It sees every open connection whenever one may have changed, and returns how long it can wait for that.
    using Attend = std::function<Duration(Time, TcpConnections)>;

    TcpService(const net::Address& address, std::unique_ptr<platform::TcpServer> port, Attend attend)
        : address_{address},
          port_{std::move(port)},
          attend_{std::move(attend)},
          thread_{[this](const std::stop_token& stop) { run(stop); }} {}

    const net::Address& address() const { return address_; }

private:
    void run(const std::stop_token& stop) {
        const std::stop_callback wake{stop, [this] { port_->wake(); }};
        Duration patience{};
        for (bool last = false; !last;) {
            last = stop.stop_requested();
            const auto connections = port_->exchange(last ? Duration{} : patience);
            const Duration wanted = attend_(platform::now(), connections);
            patience = connections.empty() ? 1h : wanted;
        }
        port_->exchange({});
    }

    net::Address address_;
    std::unique_ptr<platform::TcpServer> port_;
    Attend attend_;
    std::jthread thread_;
};

}  // namespace shrapnel::app
