#include "net/link/shared_sockets.hpp"

#include <algorithm>
#include <deque>

#include "net/connection/sealed.hpp"

namespace shrapnel::net {

class SharedSockets::Socket {
public:
    struct Arrival {
        Datagram datagram;
        Duration waited{};
    };

    explicit Socket(std::unique_ptr<Transport> transport) : transport_{std::move(transport)} {}

    // Only for what never changes about it.
    const Transport& transport() const { return *transport_; }

    void set_open(Side side, bool open) {
        const std::scoped_lock lock{mutex_};
        reader(side) = {.open = open};
    }

    SendResult send(Side side, std::span<const Datagram> datagrams) {
        const std::scoped_lock lock{mutex_};
        reader(side).has_sent = true;
        if (side == Side::client) {
            for (const Datagram& datagram : datagrams) note_client_connection(datagram);
        }
        return transport_->send_all(datagrams);
    }

    std::optional<Arrival> receive(Side side) {
        constexpr int max_reads = 256;
        const std::scoped_lock lock{mutex_};
        std::deque<Arrival>& queue = reader(side).queue;
        // Nothing answers a client that has not spoken, so a host's own player leaves the socket to the
        // server.
        const bool may_read = side == Side::server || reader(side).has_sent;
        for (int reads = 0; may_read && queue.empty() && reads < max_reads; ++reads) {
            const auto datagram = transport_->receive();
            if (!datagram) break;
            Arrival arrival{*datagram, transport_->waited()};
            const Side other = side == Side::client ? Side::server : Side::client;
            if (is_for(other, *datagram)) reader(other).push(arrival);
            if (is_for(side, *datagram)) return arrival;
        }
        if (queue.empty()) return std::nullopt;
        Arrival oldest = queue.front();
        queue.pop_front();
        return oldest;
    }

private:
    struct Reader {
        bool open = false;
        bool has_sent = false;
        std::deque<Arrival> queue{};

        void push(const Arrival& arrival) {
            constexpr std::size_t max_queued = 2048;
            if (open && queue.size() < max_queued) queue.push_back(arrival);
        }
    };

    Reader& reader(Side side) { return readers_[static_cast<std::size_t>(side)]; }

    void note_client_connection(const Datagram& sent) {
        constexpr std::size_t max_connections = 8;
        const auto header = SealedHeader::of(sent.packet.view());
        if (!header) return;
        std::erase(client_connections_, header->id);
        if (client_connections_.size() == max_connections)
            client_connections_.erase(client_connections_.begin());
        client_connections_.push_back(header->id);
    }

    // Both sides dial, so both get the answers to a handshake. Each knows its own by the token.
    bool is_for(Side side, const Datagram& datagram) {
        const ByteView bytes = datagram.packet.view();
        if (const auto header = SealedHeader::of(bytes))
            return (std::ranges::count(client_connections_, header->id) > 0) == (side == Side::client);
        if (side == Side::server) return true;
        constexpr std::array for_dialers{Kind::other_version, Kind::challenge, Kind::reply, Kind::punch};
        return reader(side).has_sent && !bytes.empty() && std::ranges::count(for_dialers, Kind{bytes[0]}) > 0;
    }

    std::mutex mutex_;
    std::unique_ptr<Transport> transport_;
    std::array<Reader, 2> readers_;
    std::vector<ConnectionId> client_connections_;  // The most recently used is last.
};

class SharedSockets::End final : public Transport {
public:
    End(std::shared_ptr<Socket> socket, Side side) : socket_{std::move(socket)}, side_{side} {
        socket_->set_open(side_, true);
    }
    End(const End&) = delete;
    End& operator=(const End&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): running out of memory here should end the program.
    ~End() override { socket_->set_open(side_, false); }

    std::string_view name() const override { return socket_->transport().name(); }
    Address local_address() const override { return socket_->transport().local_address(); }
    void send(const Datagram& datagram) override { send_all({&datagram, 1}); }
    SendResult send_all(std::span<const Datagram> datagrams) override {
        return socket_->send(side_, datagrams);
    }
    std::optional<Datagram> receive() override {
        const auto arrival = socket_->receive(side_);
        if (!arrival) return std::nullopt;
        waited_ = arrival->waited;
        return arrival->datagram;
    }
    Duration waited() const override { return waited_; }

private:
    std::shared_ptr<Socket> socket_;
    Side side_;
    Duration waited_{};
};

void SharedSockets::add(Transports sockets) {
    const std::scoped_lock lock{mutex_};
    for (auto& socket : sockets.take_members())
        sockets_.push_back(std::make_shared<Socket>(std::move(socket)));
}

Transports SharedSockets::ends(Side side) const {
    const std::scoped_lock lock{mutex_};
    Transports ends;
    for (const auto& socket : sockets_) ends.add(std::make_unique<End>(socket, side));
    return ends;
}

std::vector<Address> SharedSockets::local_addresses() const {
    const std::scoped_lock lock{mutex_};
    std::vector<Address> addresses;
    addresses.reserve(sockets_.size());
    for (const auto& socket : sockets_) addresses.push_back(socket->transport().local_address());
    return addresses;
}

}  // namespace shrapnel::net
