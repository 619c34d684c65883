#include <asio/ip/tcp.hpp>
#include <list>

#include "platform/clock.hpp"
#include "platform/network/asio_address.hpp"
#include "platform/network/tcp_server.hpp"
#include "platform/process.hpp"

namespace shrapnel::platform {
namespace {

using asio::ip::tcp;

class AsioTcp final : public TcpServer {
public:
    explicit AsioTcp(const net::Address& local) {
        const tcp::endpoint endpoint{ip_to_asio(local), local.port};
        acceptor_.open(endpoint.protocol());
        acceptor_.set_option(tcp::acceptor::reuse_address{true});
        acceptor_.bind(endpoint);
        acceptor_.listen();
        acceptor_.non_blocking(true);
    }

    void wake() override { bell_.ring(); }

    std::vector<Connection*> exchange(Duration patience) override {
        peers_.remove_if([](Peer& peer) { return !send(peer); });
        std::vector<pollfd> watched{{bell_.descriptor(), POLLIN, 0}, {acceptor_.native_handle(), POLLIN, 0}};
        for (Peer& peer : peers_) {
            const int events = (peer.ended ? 0 : POLLIN) | (peer.out.empty() ? 0 : POLLOUT);
            if (events != 0) watched.push_back({peer.socket.native_handle(), static_cast<short>(events), 0});
        }
        ::poll(watched.data(), watched.size(), static_cast<int>(milliseconds_in(patience)));
        bell_.silence();
        accept();
        peers_.remove_if([](Peer& peer) { return !receive(peer); });
        std::vector<Connection*> open;
        for (Peer& peer : peers_) open.push_back(&peer);
        return open;
    }

private:
    struct Peer : Connection {
        tcp::socket socket;
    };

    void accept() {
        std::error_code error;
        tcp::endpoint from;
        tcp::socket socket{context_};
        // NOLINTNEXTLINE(bugprone-unused-return-value): it returns `error`.
        acceptor_.accept(socket, from, error);
        // Out of descriptors, the port stays readable.
        if (error && error != asio::error::would_block) sleep_until(now() + 20ms);
        if (error) return;
        const net::Address address = from_asio(from.address(), from.port());
        const auto neighbours = std::ranges::count(peers_, address.subscriber(),
                                                   [](const Peer& peer) { return peer.peer.subscriber(); });
        if (peers_.size() >= max_connections || std::cmp_greater_equal(neighbours, max_per_address) ||
            socket.non_blocking(true, error))
            return;
        peers_.push_back({{++accepted_, address, now()}, std::move(socket)});
    }

    // These two are false when it is over.
    static bool send(Peer& peer) {
        std::error_code error;
        const std::size_t sent = peer.out.empty() ? 0 : peer.socket.write_some(asio::buffer(peer.out), error);
        peer.out.erase(peer.out.begin(), peer.out.begin() + static_cast<std::ptrdiff_t>(sent));
        const bool closes = peer.close_by && (peer.out.empty() || now() >= *peer.close_by);
        return !closes && (!error || error == asio::error::would_block) &&
               peer.out.size() <= max_unsent_bytes;
    }

    static bool receive(Peer& peer) {
        if (peer.ended) return true;
        std::error_code error;
        std::array<std::uint8_t, 8192> block{};
        append(peer.in, ByteView{block}.first(peer.socket.read_some(asio::buffer(block), error)));
        peer.ended = error == asio::error::eof;
        return (!error || peer.ended || error == asio::error::would_block) &&
               peer.in.size() <= max_unread_bytes;
    }

    asio::io_context context_;
    tcp::acceptor acceptor_{context_};
    WakeEvent bell_;
    std::list<Peer> peers_;
    std::uint64_t accepted_ = 0;
};

}  // namespace

Result<std::unique_ptr<TcpServer>> TcpServer::open(const net::Address& local) {
    try {
        return std::make_unique<AsioTcp>(local);
    } catch (const std::system_error& error) {
        return fail("cannot listen on TCP {}: {}", local.text(), error.code().message());
    }
}

}  // namespace shrapnel::platform
