// TCP services for admins: plain byte streams, which game_port.hpp serves, and HTTP on a port of its own.
// Each port has a worker thread and uses only asynchronous sockets, so no peer can hold up a frame, another
// port or another peer.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "engine/bytes.hpp"
#include "engine/time.hpp"
#include "net/address.hpp"

namespace shrapnel::platform {

// A listening port. Destroying it sends what can be sent without waiting, and closes every connection.
class TcpServer {
public:
    // Of each service. A connection beyond either limit is closed at once.
    static constexpr std::size_t max_connections = 16;
    static constexpr std::size_t max_per_address = 8;

    virtual ~TcpServer() = default;
};

// A connection as two buffers, so that a protocol can be written and tested without a socket.
struct TcpStream {
    // The connection is dropped if `out` or `in` grows beyond its limit.
    static constexpr std::size_t max_unsent_bytes = 1 << 20;
    static constexpr std::size_t max_unread_bytes = 64 << 10;

    std::uint64_t id = 0;
    net::Address peer;
    Time opened;
    Bytes in;                      // The handler removes what it has read.
    Bytes out;                     // The handler appends what is to be sent.
    bool ended = false;            // The peer will send no more.
    std::optional<Time> close_by;  // If set, the connection closes once `out` is sent, or at this time.
};

// Called on the port's thread with every open stream, whenever one of them may have changed. It returns the
// longest time that may pass before its next call.
using StreamHandler = std::function<Duration(Time, std::span<TcpStream* const>)>;

struct HttpRequest {
    // The limit on the request line and the headers together.
    static constexpr std::size_t max_bytes = 8192;
    // A peer has this long to send its request, and as long again to take the response.
    static constexpr Duration timeout = 5s;

    std::string method;
    std::string target;
};

struct HttpResponse {
    unsigned status = 200;
    std::string content_type;
    std::string body;  // In answer to HEAD, only its length is sent.
};

// Called on the port's thread. The request is empty if it was malformed or too long.
using HttpHandler = std::function<HttpResponse(const std::optional<HttpRequest>&)>;

// Answers one request on each connection, and then closes it.
Result<std::unique_ptr<TcpServer>> serve_http(const net::Address& local, HttpHandler handler);

// Whether no TCP socket has this port on any IPv4 address.
bool is_tcp_port_free(std::uint16_t port);

}  // namespace shrapnel::platform
