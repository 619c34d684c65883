// A player's connection, with the limits on how much goes over it in each direction.
#pragma once

#include <list>

#include "engine/measure/rate_limit.hpp"
#include "net/connection/connection.hpp"
#include "server/snapshot/send_budget.hpp"
#include "server/workers.hpp"

namespace shrapnel::server {

class ClientLink {
public:
    static constexpr std::size_t max_waiting_text = 256 << 10;

    explicit ClientLink(net::Connection connection) : connection_{std::move(connection)} {}

    net::Connection& connection() { return connection_; }
    const net::Connection& connection() const { return connection_; }
    // The most bytes a second that the client has asked to receive.
    std::int32_t rate() const { return rate_; }
    void set_rate(std::int32_t bytes_per_second) { rate_ = bytes_per_second; }
    // Whether over two seconds' worth of messages is waiting. The kill feed then skips this client.
    bool backlogged() const { return std::cmp_greater(connection_.backlog(), 2 * rate_); }

    // Nothing that the match needs may wait behind text. So text joins the reliable stream only while that is
    // nearly empty, and until then it waits here. Text beyond `max_waiting_text` bytes is dropped.
    void send_text(const protocol::ServerMessage& message);
    std::size_t waiting_text() const { return waiting_text_bytes_; }
    bool has_space_for_text() const;
    // Call once a frame.
    void send_waiting_text();

    // Returns the datagram's payload, or nothing if it is refused. Datagrams over the rate limit are dropped
    // unread. That loses little, because each one repeats the input of those before it.
    std::optional<net::Packet> receive(Worker& worker, const net::Datagram& datagram);
    // Reliable messages are handed out at a limited rate. Those over it wait for their turn.
    std::optional<Bytes> next_message(Time now);

    // Call once a frame. Returns how large this frame's datagram may be, or zero if the frame must be
    // skipped. Frames are also skipped to save up for `wanted` bytes, until the datagram is overdue.
    std::size_t begin_frame(const Settings& settings, std::size_t wanted = 0);
    bool overdue() const { return budget_.overdue(); }
    // Whether the client's rate, the server's limit or congestion keeps the client from getting a datagram of
    // the usual size in every frame.
    bool throttled(const Settings& settings) const;
    // Sends that datagram. `wanted_more` says that the payload would have been larger if it could.
    void send_frame(Worker& worker, ByteView payload, std::size_t limit, bool wanted_more);
    // Does a frame's sending for a client that is not in the match, and so gets no payload.
    void send_messages_only(Worker& worker);
    // If more than a datagram of messages is waiting, sends an extra one.
    void send_long_backlog(Worker& worker, std::size_t limit);

    // Starts to load into the CPU's cache what a usual frame reads.
    void prefetch() const {
        prefetch_between(budget_, waiting_text_);
        connection_.prefetch();
    }

private:
    std::size_t ceiling(const Settings& settings) const;
    bool sends_extra_datagrams() const { return !budget_.congested() && rate_ == protocol::max_rate; }
    void send_backlog(Worker& worker, std::size_t limit);

    SendBudget budget_;
    std::int32_t rate_ = protocol::max_rate;
    RateLimit datagram_limit_{64, 7ms};
    RateLimit message_limit_{6, 1s};
    std::optional<Bytes> waiting_message_;
    std::size_t waiting_text_bytes_ = 0;
    std::list<Bytes> waiting_text_;
    net::Connection connection_;
};

}  // namespace shrapnel::server
