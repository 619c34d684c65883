// Accepted TCP connections. Only this folder's .cpp files include this, because Asio is slow to compile.
#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <functional>
#include <memory>

#include "engine/time.hpp"
#include "platform/network/asio_address.hpp"

namespace shrapnel::platform {

using asio::ip::tcp;
using boost::system::error_code;

// The operations that are pending on its socket keep it alive.
struct TcpPeer : std::enable_shared_from_this<TcpPeer> {
    TcpPeer(tcp::socket accepted, const net::Address& from)
        : socket{std::move(accepted)}, address{from}, deadline_{socket.get_executor()} {}

    // Every pending operation on the socket then completes with an error.
    void close();
    // Replaces any earlier deadline.
    void close_after(Duration timeout);
    void clear_deadline() { deadline_.cancel(); }

    tcp::socket socket;
    net::Address address;
    bool in_use = false;  // As in net::OpenConnection.

private:
    asio::steady_timer deadline_;
};

using TcpPeerPtr = std::shared_ptr<TcpPeer>;

inline tl::unexpected<std::string> cannot_listen_on_tcp(const net::Address& local, const error_code& error) {
    return fail("cannot listen on TCP {}: {}", local.text(), error.message());
}

class TcpListener : public std::enable_shared_from_this<TcpListener> {
public:
    using OnAccepted = std::function<void(const TcpPeerPtr&)>;
    enum class Families : std::uint8_t { own_only, ipv4_too };

    // It accepts connections until it is closed. `families` matters for an IPv6 address.
    static Result<std::shared_ptr<TcpListener>> open(asio::io_context& context, const net::Address& local,
                                                     Families families, OnAccepted on_accepted);
    TcpListener(asio::io_context& context, OnAccepted on_accepted)
        : acceptor_{context}, retry_timer_{context}, on_accepted_{std::move(on_accepted)} {}

    void close() { acceptor_.close(); }

private:
    void accept_next();

    tcp::acceptor acceptor_;
    tcp::endpoint from_;
    asio::steady_timer retry_timer_;
    OnAccepted on_accepted_;
};

// The connections of a service for admins, within the limits of TcpServer.
class AdminPeers {
public:
    // Returns false, and closes the connection, if it is beyond a limit.
    bool add(const TcpPeerPtr& peer);

private:
    std::vector<TcpPeerPtr> peers_;
};

}  // namespace shrapnel::platform
