#include "platform/tcp/stream_service.hpp"

#include "platform/clock.hpp"

namespace shrapnel::platform {

void StreamService::add(const TcpPeerPtr& peer, Time opened) {
    if (!peers_.add(peer)) return;
    const TcpStream stream{.id = ++accepted_, .peer = peer->address, .opened = opened};
    read(connections_.emplace_back(std::make_shared<Connection>(Connection{peer, stream})));
    update();
}

void StreamService::close_all() {
    update();
    for (const ConnectionPtr& connection : connections_) connection->peer->close();
}

void StreamService::read(const ConnectionPtr& connection) {
    const auto on_read = [this, connection](const error_code& error, std::size_t size) {
        TcpStream& stream = connection->stream;
        append(stream.in, ByteView{connection->read_buffer}.first(size));
        if (error == asio::error::eof) {
            stream.ended = true;
        } else if (error || stream.in.size() > TcpStream::max_unread_bytes) {
            connection->peer->close();
        } else {
            read(connection);
        }
        update();
    };
    connection->peer->socket.async_read_some(asio::buffer(connection->read_buffer), on_read);
}

// Sends as much as the socket takes now. The handler may append to `out` at any time, so the buffer is
// never lent to Asio; this waits for the socket to become writable instead.
void StreamService::write(const ConnectionPtr& connection) {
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

void StreamService::update() {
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

}  // namespace shrapnel::platform
