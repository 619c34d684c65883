// The client part's network in a browser: one WebSocket, to the server that served the page.
#pragma once

#include "app/client/environment.hpp"
#include "platform/web/web_socket.hpp"

namespace shrapnel::app {

class PageNetwork final : public ClientNetwork {
public:
    explicit PageNetwork(platform::WebSocket& socket) : socket_{socket} {}

    std::unique_ptr<net::Lookup> look_up(const net::Endpoint& /*server*/) override {
        return std::make_unique<OnceOpen>(socket_);
    }
    Result<net::Transports> open_to(std::vector<net::Address>& /*candidates*/) override {
        net::Transports transports;
        transports.add(socket_.make_transport());
        return transports;
    }
    net::Transports open_for_queries() override { return {}; }
    std::vector<net::Address> lan_broadcasts() override { return {}; }

private:
    // The handshake begins when this answers, so its first datagram is not lost to a socket that is opening.
    class OnceOpen final : public net::Lookup {
    public:
        explicit OnceOpen(const platform::WebSocket& socket) : socket_{socket} {}

        std::optional<Result<std::vector<net::Address>>> poll() override {
            if (socket_.status().state != net::SocketStatus::State::open) return std::nullopt;
            return std::vector{platform::WebSocket::server};
        }

    private:
        const platform::WebSocket& socket_;
    };

    platform::WebSocket& socket_;
};

}  // namespace shrapnel::app
