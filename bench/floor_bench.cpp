// The least that any server could spend: a crowd's datagrams go through the game's own sockets and cipher, on
// loopback, with no game. bench/compare.py runs the two roles as two processes, and measures the server.
//
// Usage: floor_bench server SECONDS PLAYERS DATAGRAM_BYTES
//        floor_bench clients SECONDS PLAYERS DATAGRAM_BYTES PORT
#include "net/connection/sealed.hpp"
#include "platform/clock.hpp"
#include "platform/native/process.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel {
namespace {

struct Load {
    Time end;
    std::size_t players = 0;
    std::size_t datagram_bytes = 0;
};

// One end of a client's connection. The client's number is both its connection id and its key.
class Endpoint {
public:
    explicit Endpoint(net::ConnectionId id) : id_{id} { std::memcpy(key_.data(), &id, sizeof id); }

    net::Packet seal(std::size_t datagram_bytes) {
        static constexpr std::array<std::uint8_t, net::max_datagram_bytes> zeros{};
        net::Packet packet = net::pack(net::SealedHeader{id_, ++number_});
        const ByteView header = packet.view();
        const std::span<std::uint8_t> sealed = packet.grow(datagram_bytes - header.size());
        net::seal(key_, number_, header, ByteView{zeros}.first(sealed.size() - net::tag_bytes), sealed);
        return packet;
    }

    bool unseal(const net::SealedHeader& header, ByteView bytes) const {
        const ByteView sealed = bytes.subspan(net::SealedHeader::size);
        net::Packet plain;
        return net::unseal(key_, header.number, bytes.first(net::SealedHeader::size), sealed,
                           plain.grow(sealed.size() - net::tag_bytes));
    }

    std::optional<net::Address> peer;

private:
    net::ConnectionId id_;
    net::Key key_{};
    std::uint16_t number_ = 0;
};

std::vector<Endpoint> make_endpoints(std::size_t count) {
    std::vector<Endpoint> endpoints;
    endpoints.reserve(count);
    for (net::ConnectionId id = 0; id < count; ++id) endpoints.emplace_back(id);
    return endpoints;
}

// Returns how many of the waiting datagrams were authentic.
std::size_t drain(net::Transport& socket, std::vector<Endpoint>& endpoints) {
    std::size_t opened = 0;
    while (const auto datagram = socket.receive()) {
        const auto header = net::SealedHeader::of(datagram->packet.view());
        if (!header || header->id >= endpoints.size() ||
            !endpoints[header->id].unseal(*header, datagram->packet.view()))
            continue;
        endpoints[header->id].peer = datagram->peer;
        ++opened;
    }
    return opened;
}

// As the real server does, it wakes once in a frame, and sends 16 datagrams at a time.
void run_server(const Load& load) {
    const auto socket = platform::open_asio_udp({net::Family::v4}, platform::Purpose::server).value();
    fmt::print("listening on {}\n", socket->local_address().text());
    static_cast<void>(std::fflush(stdout));
    std::vector<Endpoint> clients = make_endpoints(load.players);
    net::Outbox outbox;
    std::size_t received = 0;
    std::size_t sent = 0;
    for (Time frame = platform::now(); frame < load.end; frame += frame_duration) {
        platform::sleep_until(frame);
        received += drain(*socket, clients);
        for (Endpoint& client : clients) {
            if (client.peer) outbox.push_back({*client.peer, client.seal(load.datagram_bytes)});
            if (outbox.size() < 16 && &client != &clients.back()) continue;
            sent += socket->send_all(outbox).taken;
            outbox.clear();
        }
    }
    fmt::print("received {} and sent {}\n", received, sent);
}

// As a swarm does, each client sends with the last tick of every frame, and with the first of every other.
void run_clients(const Load& load, std::uint16_t port) {
    platform::raise_open_file_limit();
    std::vector<Endpoint> clients = make_endpoints(load.players);
    std::vector<std::unique_ptr<net::Transport>> sockets(load.players);
    for (auto& socket : sockets)
        socket = platform::open_asio_udp({net::Family::v4}, platform::Purpose::client).value();
    const net::Address server{net::Family::v4, {127, 0, 0, 1}, port};
    const Time start = platform::now();
    for (Tick tick; start + duration_of(tick.count) < load.end; ++tick) {
        platform::sleep_until(start + duration_of(tick.count));
        for (std::size_t index = 0; index < load.players; ++index) {
            const bool repeats = tick.count % ticks_per_frame == 1 && (tick.frame() + index) % 2 == 0;
            if (!tick.ends_frame() && !repeats) continue;
            drain(*sockets[index], clients);
            sockets[index]->send({server, clients[index].seal(load.datagram_bytes)});
        }
    }
}

}  // namespace
}  // namespace shrapnel

// NOLINTNEXTLINE(bugprone-exception-escape): a bad argument may end a benchmark.
int main(int count, char** arguments) {
    using namespace shrapnel;
    const std::vector<std::string> words{arguments + 1, arguments + count};
    if (words.empty() || words.size() != (words[0] == "server" ? 4 : 5)) {
        fmt::print(stderr, "usage: floor_bench server|clients SECONDS PLAYERS DATAGRAM_BYTES [PORT]\n");
        return 2;
    }
    const net::Entropy starts_libsodium{{}};
    constexpr std::size_t min_datagram_bytes = net::SealedHeader::size + 1 + net::tag_bytes;
    const Load load{.end = platform::now() + std::stoi(words[1]) * 1s,
                    .players = std::stoul(words[2]),
                    .datagram_bytes = std::clamp<std::size_t>(std::stoul(words[3]), min_datagram_bytes,
                                                              net::max_datagram_bytes)};
    if (words[0] == "server") {
        run_server(load);
    } else {
        run_clients(load, static_cast<std::uint16_t>(std::stoi(words[4])));
    }
}
