#include "platform/tcp/http_client.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <utility>

#include "platform/tcp/peer.hpp"

namespace shrapnel::platform {
namespace {

namespace http = boost::beast::http;

// One request and its response. The pending operations keep it alive.
class LocalExchange : public std::enable_shared_from_this<LocalExchange> {
public:
    LocalExchange(asio::io_context& context, OnLocalResponse on_response)
        : socket_{context}, deadline_{context}, on_response_{std::move(on_response)} {
        parser_.body_limit(LocalResponse::max_body_bytes);
    }

    void start(const LocalRequest& request) {
        request_.method_string(request.method);
        request_.target(request.target);
        request_.set(http::field::host, fmt::format("localhost:{}", request.port));
        request_.set(http::field::content_type, "application/json");
        request_.keep_alive(false);
        request_.body() = request.json;
        request_.prepare_payload();

        deadline_.expires_after(request.timeout);
        deadline_.async_wait([self = shared_from_this()](const error_code& cancelled) {
            if (!cancelled) self->finish(fail("no answer in time"));
        });
        socket_.async_connect({asio::ip::address_v4::loopback(), request.port},
                              [self = shared_from_this()](const error_code& error) {
                                  error ? self->finish(fail("{}", error.message())) : self->write();
                              });
    }

private:
    void write() {
        http::async_write(socket_, request_,
                          [self = shared_from_this()](const error_code& error, std::size_t) {
                              error ? self->finish(fail("{}", error.message())) : self->read();
                          });
    }

    void read() {
        http::async_read(socket_, buffer_, parser_,
                         [self = shared_from_this()](const error_code& error, std::size_t) {
                             error ? self->finish(fail("{}", error.message())) : self->deliver();
                         });
    }

    void deliver() {
        finish(LocalResponse{.status = parser_.get().result_int(), .body = std::move(parser_.get().body())});
    }

    // Only the first call counts. Closing the socket at the deadline makes the pending operation fail too.
    void finish(const Result<LocalResponse>& response) {
        if (finished_) return;
        finished_ = true;
        deadline_.cancel();
        error_code ignored;
        // NOLINTNEXTLINE(bugprone-unused-return-value,cert-err33-c): it returns `ignored`.
        socket_.close(ignored);
        on_response_(response);
    }

    tcp::socket socket_;
    asio::steady_timer deadline_;
    OnLocalResponse on_response_;
    http::request<http::string_body> request_;
    boost::beast::flat_buffer buffer_{LocalResponse::max_body_bytes};
    http::response_parser<http::string_body> parser_;
    bool finished_ = false;
};

}  // namespace

void send_local_request(WorkerThread& worker, const LocalRequest& request, OnLocalResponse on_response) {
    std::make_shared<LocalExchange>(worker.context(), std::move(on_response))->start(request);
}

}  // namespace shrapnel::platform
