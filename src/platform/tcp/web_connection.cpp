#include "platform/tcp/web_connection.hpp"

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <sstream>

#include "engine/text.hpp"
#include "net/tcp/download_window.hpp"
#include "platform/clock.hpp"
#include "platform/network/socket_options.hpp"

namespace shrapnel::platform {
namespace {

namespace http = boost::beast::http;

WebRequest web_request_of(const UpgradeRequest& message, const net::Address& peer) {
    WebRequest request{.peer = peer,
                       .method = std::string{message.method_string()},
                       .target = std::string{message.target()},
                       .asks_for_websocket = boost::beast::websocket::is_upgrade(message)};
    for (const auto& field : message) {
        std::string& value = request.headers[lower_ascii(field.name_string())];
        value += (value.empty() ? "" : ",") + std::string{field.value()};
    }
    return request;
}

class WebConnection : public std::enable_shared_from_this<WebConnection> {
public:
    WebConnection(TcpPeerPtr peer, WebService& service)
        : peer_{std::move(peer)}, service_{service}, pause_{peer_->socket.get_executor()} {}

    void read_request() {
        download_token_.reset();
        peer_->close_after(WebRequest::timeout);
        auto& parser = parser_.emplace();
        parser.header_limit(WebRequest::max_bytes);
        http::async_read_header(peer_->socket, received_, parser,
                                [self = shared_from_this(), &parser](const error_code& error, std::size_t) {
                                    self->on_request(error, parser);
                                });
    }

private:
    using Parser = http::request_parser<http::empty_body>;

    void on_request(const error_code& error, const Parser& parser) {
        if (error == http::error::end_of_stream || !peer_->socket.is_open()) {
            peer_->close();
            return;
        }
        // A body is never read, so nothing can follow a request that has one.
        keep_alive_ = !error && parser.is_done() && parser.keep_alive();
        if (error) {
            const bool too_long = error == http::error::header_limit || error == http::error::buffer_overflow;
            respond({.status = too_long ? 431U : 400U}, false);
            return;
        }
        const WebResponse response = service_.handler(web_request_of(parser.get(), peer_->address));
        if (response.websocket_for) {
            service_.upgrade(peer_, *response.websocket_for, parser.get());
        } else {
            respond(response, parser.get().method() != http::verb::head);
        }
    }

    void respond(const WebResponse& response, bool with_body) {
        http::response_header<> header;
        header.result(response.status);
        for (const auto& [name, value] : response.headers) header.set(name, value);
        if (header.result() != http::status::not_modified)
            header.set(http::field::content_length,
                       std::to_string(response.body ? response.body->size() : 0));
        if (!keep_alive_) header.set(http::field::connection, "close");
        std::ostringstream text;
        text << header;
        header_ = text.str();
        body_ = response.body;
        unsent_ = {header_, body_ && with_body ? *body_ : std::string_view{}};
        last_progress_ = now();
        download_token_ = service_.download_token;
        send_more();
    }

    void send_more() {
        constexpr std::size_t max_chunk = 16 << 10;
        constexpr std::size_t min_chunk = 1400;
        constexpr Duration burst = 10ms;
        std::string_view& part = unsent_[0].empty() ? unsent_[1] : unsent_[0];
        const Time time = now();
        if (!peer_->socket.is_open() || (part.empty() && !keep_alive_)) {
            peer_->close();
            return;
        }
        if (part.empty()) {
            read_request();
            return;
        }

        const TcpSendState state = tcp_send_state(peer_->socket.native_handle());
        const auto downloads = static_cast<std::size_t>(download_token_.use_count() - 1);
        const std::size_t allowed =
            window_.allowance(state.unacknowledged_bytes, state.round_trip, downloads);
        // The waits grow, so that a peer that has stopped reading costs little until its deadline.
        if (allowed < std::min(min_chunk, part.size())) {
            send_more_at(time + std::clamp<Duration>((time - last_progress_) / 8, 1ms, 200ms));
            return;
        }

        const std::string_view chunk = part.substr(0, std::min(allowed, max_chunk));
        part.remove_prefix(chunk.size());
        // Connections take turns: each books the next free time of the shared rate.
        const Time turn = std::max(service_.next_send, time - burst);
        service_.next_send = turn + Duration{1s} * std::ssize(chunk) / service_.bytes_per_second;
        last_progress_ = std::max(turn, time);
        peer_->close_after(last_progress_ - time + WebRequest::timeout);
        pause_.expires_at(turn);
        pause_.async_wait([self = shared_from_this(), chunk](const error_code&) { self->write(chunk); });
    }

    void write(std::string_view chunk) {
        window_.note_sent(chunk.size());
        asio::async_write(peer_->socket, asio::buffer(chunk),
                          [self = shared_from_this()](const error_code& error, std::size_t) {
                              error ? self->peer_->close() : self->send_more();
                          });
    }

    void send_more_at(Time time) {
        pause_.expires_at(time);
        pause_.async_wait([self = shared_from_this()](const error_code&) { self->send_more(); });
    }

    TcpPeerPtr peer_;
    WebService& service_;
    boost::beast::flat_buffer received_{WebRequest::max_bytes};
    std::optional<Parser> parser_;  // A parser reads only one request.
    bool keep_alive_ = false;

    std::string header_;
    std::shared_ptr<const std::string> body_;
    std::array<std::string_view, 2> unsent_;  // What is left of `header_` and of `body_`.
    net::DownloadWindow window_;
    std::shared_ptr<void> download_token_;
    Time last_progress_;
    asio::steady_timer pause_;
};

}  // namespace

void serve_web_connection(const TcpPeerPtr& peer, WebService& service) {
    std::make_shared<WebConnection>(peer, service)->read_request();
}

}  // namespace shrapnel::platform
