#include "platform/network/tcp_server.hpp"

#include <algorithm>
#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>
#include <utility>
#include <vector>

#include "platform/clock.hpp"
#include "platform/native/worker_thread.hpp"
#include "platform/network/asio_address.hpp"

namespace shrapnel::platform {
namespace {

namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

struct TcpPeer {
    TcpPeer(tcp::socket accepted, const net::Address& from) : socket{std::move(accepted)}, address{from} {}

    // Every pending operation on the socket then completes with an error.
    void close() {
        error_code ignored;
        // NOLINTNEXTLINE(bugprone-unused-return-value,cert-err33-c): it returns `ignored`.
        socket.close(ignored);
    }

    tcp::socket socket;
    net::Address address;
    std::array<std::uint8_t, 8192> read_buffer{};
};

using TcpPeerPtr = std::shared_ptr<TcpPeer>;

// Accepts connections within TcpServer's limits. The constructor throws if the port cannot be opened.
class TcpListener {
public:
    TcpListener(asio::io_context& context, const net::Address& local,
                std::function<void(const TcpPeerPtr&)> on_accepted)
        : acceptor_{context, {ip_to_asio(local), local.port}},
          retry_timer_{context},
          on_accepted_{std::move(on_accepted)} {}

    void accept_next() {
        acceptor_.async_accept(from_, [this](const error_code& error, tcp::socket socket) {
            if (error) {
                // While the process is out of descriptors, every attempt fails at once.
                retry_timer_.expires_after(20ms);
                retry_timer_.async_wait([this](const error_code&) { accept_next(); });
                return;
            }
            admit(std::move(socket), from_asio(from_.address(), from_.port()));
            accept_next();
        });
    }

private:
    void admit(tcp::socket socket, const net::Address& address) {
        std::erase_if(peers_, [](const TcpPeerPtr& peer) { return !peer->socket.is_open(); });
        const auto from_same_address = std::ranges::count(
            peers_, address.subscriber(), [](const TcpPeerPtr& peer) { return peer->address.subscriber(); });
        if (peers_.size() >= TcpServer::max_connections ||
            std::cmp_greater_equal(from_same_address, TcpServer::max_per_address))
            return;
        if (error_code error; socket.non_blocking(true, error)) return;
        on_accepted_(peers_.emplace_back(std::make_shared<TcpPeer>(std::move(socket), address)));
    }

    tcp::acceptor acceptor_;
    tcp::endpoint from_;
    asio::steady_timer retry_timer_;
    std::function<void(const TcpPeerPtr&)> on_accepted_;
    std::vector<TcpPeerPtr> peers_;
};

class StreamServer final : public TcpServer {
public:
    StreamServer(const net::Address& local, StreamHandler handler)
        : handler_{std::move(handler)},
          listener_{worker_.context(), local, [this](const TcpPeerPtr& peer) { add(peer); }} {
        worker_.post([this] { listener_.accept_next(); });
    }

    // The last update sends the answer to a command that stopped the server.
    // NOLINTNEXTLINE(bugprone-exception-escape): running out of memory here should end the program.
    ~StreamServer() override {
        worker_.post([this] { update(); });
        worker_.stop();
    }

private:
    struct Connection {
        TcpPeerPtr peer;
        TcpStream stream;
        bool awaiting_writable = false;
    };
    using ConnectionPtr = std::shared_ptr<Connection>;

    void add(const TcpPeerPtr& peer) {
        const TcpStream stream{.id = ++accepted_, .peer = peer->address, .opened = now()};
        read(connections_.emplace_back(std::make_shared<Connection>(Connection{peer, stream})));
        update();
    }

    void read(const ConnectionPtr& connection) {
        const auto on_read = [this, connection](const error_code& error, std::size_t size) {
            TcpStream& stream = connection->stream;
            append(stream.in, ByteView{connection->peer->read_buffer}.first(size));
            if (error == asio::error::eof) {
                stream.ended = true;
            } else if (error || stream.in.size() > TcpStream::max_unread_bytes) {
                connection->peer->close();
            } else {
                read(connection);
            }
            update();
        };
        connection->peer->socket.async_read_some(asio::buffer(connection->peer->read_buffer), on_read);
    }

    // Sends as much as the socket takes now. The handler may append to `out` at any time, so the buffer is
    // never lent to Asio; this waits for the socket to become writable instead.
    void write(const ConnectionPtr& connection) {
        TcpStream& stream = connection->stream;
        tcp::socket& socket = connection->peer->socket;
        error_code error;
        while (!stream.out.empty() && !error) {
            const std::size_t sent = socket.write_some(asio::buffer(stream.out), error);
            stream.out.erase(stream.out.begin(), stream.out.begin() + static_cast<std::ptrdiff_t>(sent));
        }
        const bool failed = error && error != asio::error::would_block;
        const bool finished = stream.close_by && (stream.out.empty() || now() >= *stream.close_by);
        if (failed || finished || stream.out.size() > TcpStream::max_unsent_bytes) {
            connection->peer->close();
        } else if (!stream.out.empty() && !connection->awaiting_writable) {
            connection->awaiting_writable = true;
            socket.async_wait(tcp::socket::wait_write, [this, connection](const error_code&) {
                connection->awaiting_writable = false;
                update();
            });
        }
    }

    void update() {
        std::erase_if(connections_, [](const ConnectionPtr& each) { return !each->peer->socket.is_open(); });
        std::vector<TcpStream*> streams;
        streams.reserve(connections_.size());
        for (const ConnectionPtr& connection : connections_) streams.push_back(&connection->stream);
        const Duration timeout = handler_(now(), streams);
        for (const ConnectionPtr& connection : connections_) write(connection);
        if (connections_.empty()) return;
        update_timer_.expires_after(timeout);
        update_timer_.async_wait([this](const error_code& cancelled) {
            if (!cancelled) update();
        });
    }

    WorkerThread worker_;  // It comes first because the sockets and timers below need its event loop.
    StreamHandler handler_;
    TcpListener listener_;
    asio::steady_timer update_timer_{worker_.context()};
    std::vector<ConnectionPtr> connections_;
    std::uint64_t accepted_ = 0;
};

// One request and its response. The pending operations keep it alive.
class HttpExchange : public std::enable_shared_from_this<HttpExchange> {
public:
    HttpExchange(TcpPeerPtr peer, const HttpHandler& handler)
        : peer_{std::move(peer)}, handler_{handler}, deadline_{peer_->socket.get_executor()} {
        parser_.header_limit(2 * HttpRequest::max_bytes);
        parser_.body_limit(UINT64_MAX);  // A body is never read, so its announced size does not matter.
    }

    void start() {
        restart_deadline();
        read();
    }

private:
    void restart_deadline() {
        deadline_.expires_after(HttpRequest::timeout);
        deadline_.async_wait([peer = peer_](const error_code& cancelled) {
            if (!cancelled) peer->close();
        });
    }

    void read() {
        peer_->socket.async_read_some(asio::buffer(peer_->read_buffer),
                                      [self = shared_from_this()](const error_code& error, std::size_t size) {
                                          error ? self->peer_->close() : self->on_read(size);
                                      });
    }

    void on_read(std::size_t size) {
        // A request that is typed into netcat has bare line feeds, which Beast refuses.
        for (const std::uint8_t byte : ByteView{peer_->read_buffer}.first(size)) {
            if (byte == '\n' && !request_.ends_with('\r')) request_ += '\r';
            request_ += static_cast<char>(byte);
        }
        received_ += size;
        if (received_ > HttpRequest::max_bytes) {
            respond(std::nullopt);
        } else if (request_.find("\r\n\r\n") == std::string::npos) {
            read();
        } else {
            respond(parse());
        }
    }

    std::optional<HttpRequest> parse() {
        error_code error;
        parser_.put(asio::buffer(request_), error);
        if (error) return std::nullopt;
        return HttpRequest{.method = std::string{parser_.get().method_string()},
                           .target = std::string{parser_.get().target()}};
    }

    void respond(const std::optional<HttpRequest>& request) {
        const HttpResponse response = handler_(request);
        http::response_header<> header;
        header.result(response.status);
        header.set(http::field::content_type, response.content_type);
        header.set(http::field::content_length, std::to_string(response.body.size()));
        header.set(http::field::connection, "close");
        std::ostringstream text;
        text << header;
        if (!request || request->method != "HEAD") text << response.body;
        response_ = text.str();

        restart_deadline();
        asio::async_write(
            peer_->socket, asio::buffer(response_),
            [self = shared_from_this()](const error_code&, std::size_t) { self->peer_->close(); });
    }

    TcpPeerPtr peer_;
    const HttpHandler& handler_;
    asio::steady_timer deadline_;
    std::size_t received_ = 0;
    std::string request_;
    http::request_parser<http::empty_body> parser_;
    std::string response_;
};

class HttpServer final : public TcpServer {
public:
    HttpServer(const net::Address& local, HttpHandler handler)
        : handler_{std::move(handler)}, listener_{worker_.context(), local, [this](const TcpPeerPtr& peer) {
                                                      std::make_shared<HttpExchange>(peer, handler_)->start();
                                                  }} {
        worker_.post([this] { listener_.accept_next(); });
    }

    // NOLINTNEXTLINE(bugprone-exception-escape): a thread that cannot be joined should end the program.
    ~HttpServer() override { worker_.stop(); }

private:
    WorkerThread worker_;  // It comes first because the listener needs its event loop.
    HttpHandler handler_;
    TcpListener listener_;
};

template <typename Server, typename Handler>
Result<std::unique_ptr<TcpServer>> open_tcp_server(const net::Address& local, Handler handler) {
    try {
        return std::make_unique<Server>(local, std::move(handler));
    } catch (const boost::system::system_error& error) {
        return fail("cannot listen on TCP {}: {}", local.text(), error.code().message());
    }
}

}  // namespace

Result<std::unique_ptr<TcpServer>> serve_streams(const net::Address& local, StreamHandler handler) {
    return open_tcp_server<StreamServer>(local, std::move(handler));
}

Result<std::unique_ptr<TcpServer>> serve_http(const net::Address& local, HttpHandler handler) {
    return open_tcp_server<HttpServer>(local, std::move(handler));
}

bool is_tcp_port_free(std::uint16_t port) {
    try {
        asio::io_context context;
        const tcp::socket probe{context, {tcp::v4(), port}};
        return true;
    } catch (const boost::system::system_error&) {
        return false;
    }
}

}  // namespace shrapnel::platform
