// `serve_http`: one request on each connection, for programs that read a server's metrics.
#include <array>
#include <boost/asio/write.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>
#include <utility>

#include "platform/native/worker_thread.hpp"
#include "platform/tcp/peer.hpp"
#include "platform/tcp/tcp_server.hpp"

namespace shrapnel::platform {
namespace {

namespace http = boost::beast::http;

// One request and its response. The pending operations keep it alive.
class HttpExchange : public std::enable_shared_from_this<HttpExchange> {
public:
    HttpExchange(TcpPeerPtr peer, const HttpHandler& handler) : peer_{std::move(peer)}, handler_{handler} {
        parser_.header_limit(2 * HttpRequest::max_bytes);
        parser_.body_limit(UINT64_MAX);  // A body is never read, so its announced size does not matter.
    }

    void start() {
        peer_->close_after(HttpRequest::timeout);
        read();
    }

private:
    void read() {
        peer_->socket.async_read_some(asio::buffer(read_buffer_),
                                      [self = shared_from_this()](const error_code& error, std::size_t size) {
                                          error ? self->peer_->close() : self->on_read(size);
                                      });
    }

    void on_read(std::size_t size) {
        // A request that is typed into netcat has bare line feeds, which Beast refuses.
        for (const std::uint8_t byte : ByteView{read_buffer_}.first(size)) {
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

        peer_->close_after(HttpRequest::timeout);
        asio::async_write(
            peer_->socket, asio::buffer(response_),
            [self = shared_from_this()](const error_code&, std::size_t) { self->peer_->close(); });
    }

    TcpPeerPtr peer_;
    const HttpHandler& handler_;
    std::array<std::uint8_t, 8192> read_buffer_{};
    std::size_t received_ = 0;
    std::string request_;
    http::request_parser<http::empty_body> parser_;
    std::string response_;
};

class HttpServer final : public TcpServer {
public:
    explicit HttpServer(HttpHandler handler) : handler_{std::move(handler)} {}

    // NOLINTNEXTLINE(bugprone-exception-escape): a thread that cannot be joined should end the program.
    ~HttpServer() override { worker_.stop(); }

    Result<> listen(const net::Address& local) {
        const auto on_accepted = [this](const TcpPeerPtr& peer) {
            if (peers_.add(peer)) std::make_shared<HttpExchange>(peer, handler_)->start();
        };
        return TcpListener::open(worker_.context(), local, TcpListener::Families::ipv4_too, on_accepted)
            .map([this](const auto&) { worker_.post([] {}); });  // The first job starts the thread.
    }

private:
    WorkerThread worker_;  // It comes first because the sockets need its event loop.
    HttpHandler handler_;
    AdminPeers peers_;
};

}  // namespace

Result<std::unique_ptr<TcpServer>> serve_http(const net::Address& local, HttpHandler handler) {
    auto server = std::make_unique<HttpServer>(std::move(handler));
    if (const auto listening = server->listen(local); !listening) return fail(listening);
    return server;
}

}  // namespace shrapnel::platform
