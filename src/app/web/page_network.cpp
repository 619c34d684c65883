#include "app/web/page_network.hpp"

#include "platform/clock.hpp"

namespace shrapnel::app {

using State = net::SocketStatus::State;

// The handshake begins when this answers, so its first datagram is not lost to a socket that is opening.
class PageNetwork::OnceOpen final : public net::Lookup {
public:
    explicit OnceOpen(PageNetwork& network) : network_{network} {}

    std::optional<Result<std::vector<net::Address>>> poll() override {
        if (network_.host_socket().status().state != State::open) return std::nullopt;
        return std::vector{network_.host_};
    }

private:
    PageNetwork& network_;
};

class PageNetwork::Transport final : public net::Transport {
public:
    explicit Transport(PageNetwork& network) : network_{network} {}

    std::string_view name() const override { return "websocket"; }
    net::Address local_address() const override { return home; }
    void send(const net::Datagram& datagram) override { network_.send(datagram); }

    std::optional<net::Datagram> receive() override {
        for (auto& [address, peer] : network_.peers_) {
            if (const auto packet = peer.socket.receive()) return net::Datagram{address, *packet};
        }
        return std::nullopt;
    }

private:
    PageNetwork& network_;
};

PageNetwork::PageNetwork(const std::string& home_url, std::function<void()> on_event)
    : on_event_{std::move(on_event)}, is_secure_{home_url.starts_with("wss:")} {
    peers_.try_emplace(home, home_url, on_event_);
}

bool PageNetwork::set_host(const net::Address& host) {
    if (host == host_ || !peers_.contains(host)) return false;
    host_socket().close();
    host_ = host;
    return true;
}

void PageNetwork::set_successor(Time now, const protocol::HostAddress* successor) {
    constexpr Duration unused_after = 5s;
    const std::span addresses =
        successor && !is_secure_ ? std::span{successor->addresses} : std::span<const net::Address>{};
    for (auto& [address, peer] : peers_) {
        if (address != host_ && peer.last_sent < now - unused_after) peer.socket.close();
    }
    // A socket that may be inside its own callback must not be destroyed, so only one that has long been
    // closed is.
    std::erase_if(peers_, [&](const auto& entry) {
        return entry.first != home && entry.first != host_ &&
               std::ranges::count(addresses, entry.first) == 0 &&
               entry.second.last_sent < now - 2 * unused_after;
    });
    for (const net::Address& address : addresses) {
        const std::string url =
            fmt::format("ws://{}/ws?key={}", address.text(), to_hex(net::fingerprint_of(successor->key)));
        peers_.try_emplace(address, url, on_event_);
    }
}

void PageNetwork::send(const net::Datagram& datagram) {
    constexpr Duration retry_interval = 2s;
    constexpr Duration silence_timeout = 5s;
    const auto found = peers_.find(datagram.peer);
    if (found == peers_.end()) return;
    Peer& peer = found->second;
    const Time now = platform::now();
    const net::SocketStatus& status = peer.socket.status();
    const bool is_dead = status.state == State::closed
                             ? peer.opened < now - retry_interval
                             : status.last_received.value_or(peer.opened) < now - silence_timeout;
    if (datagram.peer != host_ && is_dead) {
        peer.opened = now;
        peer.socket.open();
    }
    peer.last_sent = now;
    peer.socket.send(datagram.packet);
}

std::unique_ptr<net::Lookup> PageNetwork::look_up(const net::Endpoint& /*server*/) {
    return std::make_unique<OnceOpen>(*this);
}

Result<net::Transports> PageNetwork::open_to(std::vector<net::Address>& /*candidates*/) {
    net::Transports transports;
    transports.add(std::make_unique<Transport>(*this));
    return transports;
}

}  // namespace shrapnel::app
