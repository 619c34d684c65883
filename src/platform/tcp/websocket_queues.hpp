// Where the server's thread and the thread of the game's TCP port hand each other datagrams. Neither ever
// waits for the other's sockets.
#pragma once

#include <deque>
#include <functional>
#include <mutex>

#include "net/transport.hpp"
#include "platform/native/process.hpp"

namespace shrapnel::platform {

class WebSocketQueues {
public:
    // Of each direction. A datagram that finds its queue full is dropped.
    static constexpr std::size_t capacity = 8192;
    // A socket that the server has never answered may use only this much, so junk crowds out no player.
    static constexpr std::size_t capacity_for_strangers = 512;

    // The server's end, which reaches every address whose `via` is `websocket`.
    static std::unique_ptr<net::Transport> make_transport(std::shared_ptr<WebSocketQueues> queues);

    // The rest is the port's end. `on_outgoing` is called on the server's thread when there is something new
    // to take. While it is null, what the server sends is dropped.
    void set_listener(std::function<void()> on_outgoing);
    net::Outbox take_outgoing();
    void push_incoming(const net::Datagram& datagram, bool from_stranger);

private:
    class ServerEnd;

    struct Arrival {
        net::Datagram datagram;
        Time time;
    };

    std::mutex mutex_;
    std::deque<Arrival> incoming_;
    WakeEvent has_incoming_;  // Readable while `incoming_` is not empty.
    net::Outbox outgoing_;
    std::function<void()> on_outgoing_;
};

}  // namespace shrapnel::platform
