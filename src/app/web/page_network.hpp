// The client part's network in a browser: a WebSocket to the host, and others to the addresses of its
// successor.
#pragma once

#include <map>

#include "app/client/environment.hpp"
#include "platform/web/web_socket.hpp"
#include "protocol/migration.hpp"

namespace shrapnel::app {

class PageNetwork final : public ClientNetwork {
public:
    // The server that served the page.
    static constexpr net::Address home{.via = net::Via::websocket};

    // `on_event` is called by the browser when a connection has opened, and after each message.
    PageNetwork(const std::string& home_url, std::function<void()> on_event);

    // The host's socket is opened and replaced by the caller. The others are looked after here.
    platform::WebSocket& host_socket() { return peers_.at(host_).socket; }
    // Returns true if that is a change. It must be `home`, or one of the successor's addresses.
    bool set_host(const net::Address& host);
    // Call often. Null means that there is no successor. Sockets to anywhere else are closed.
    void set_successor(Time now, const protocol::HostAddress* successor);
    void close_all() {
        for (auto& [address, peer] : peers_) peer.socket.close();
    }

    // Every name leads to the present host.
    std::unique_ptr<net::Lookup> look_up(const net::Endpoint& server) override;
    Result<net::Transports> open_to(std::vector<net::Address>& candidates) override;
    net::Transports open_for_queries() override { return {}; }
    std::vector<net::Address> lan_broadcasts() override { return {}; }

private:
    class OnceOpen;
    class Transport;

    struct Peer {
        Peer(std::string url, std::function<void()> on_event) : socket{std::move(url), std::move(on_event)} {}

        platform::WebSocket socket;
        Time opened = Time::min();
        Time last_sent = Time::min();
    };

    void send(const net::Datagram& datagram);

    std::function<void()> on_event_;
    bool is_secure_;  // A page that came over HTTPS may open no plain WebSocket, and so cannot follow.
    std::map<net::Address, Peer> peers_;
    net::Address host_ = home;
};

}  // namespace shrapnel::app
