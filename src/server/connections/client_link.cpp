#include "server/connections/client_link.hpp"

#include <utility>

namespace shrapnel::server {
namespace {

constexpr std::size_t nearly_empty_stream = 512;  // In bytes that have not been acknowledged.

}  // namespace

std::optional<net::Packet> ClientLink::receive(Worker& worker, const net::Datagram& datagram) {
    auto payload = datagram_limit_.would_allow(worker.now)
                       ? connection_.receive(worker.now, datagram, worker.outbox)
                       : std::nullopt;
    if (payload) {
        // Only authentic datagrams are counted. Otherwise a forger could use up another player's allowance.
        datagram_limit_.allow(worker.now);
        if (const auto round_trip = connection_.take_round_trip()) budget_.sample(*round_trip);
    }
    return payload;
}

std::optional<Bytes> ClientLink::next_message(Time now) {
    if (!waiting_message_) waiting_message_ = connection_.next_message();
    if (!waiting_message_ || !message_limit_.allow(now)) return std::nullopt;
    return std::exchange(waiting_message_, std::nullopt);
}

void ClientLink::send_text(const protocol::ServerMessage& message) {
    if (waiting_text_bytes_ >= max_waiting_text) return;
    waiting_text_bytes_ += waiting_text_.emplace_back(net::encode(message)).size();
    send_waiting_text();
}

bool ClientLink::has_space_for_text() const {
    return waiting_text_.empty() && connection_.backlog() < nearly_empty_stream;
}

// A long answer may fill a few datagrams at a time, if the link is fast enough to send them as extra ones.
void ClientLink::send_waiting_text() {
    const std::size_t max_backlog =
        sends_extra_datagrams() ? 3 * net::max_datagram_bytes : nearly_empty_stream;
    while (!waiting_text_.empty() && connection_.backlog() < max_backlog) {
        connection_.send_message(waiting_text_.front());
        waiting_text_bytes_ -= waiting_text_.front().size();
        waiting_text_.pop_front();
    }
}

std::size_t ClientLink::ceiling(const Settings& settings) const {
    const auto per_frame = static_cast<int>(rate_ * frame_duration / 1s);
    return static_cast<std::size_t>(std::min(*settings.snapshot_bytes, per_frame));
}

bool ClientLink::throttled(const Settings& settings) const {
    constexpr std::size_t usual_datagram = 512;
    return (budget_.congested() ? budget_.income(ceiling(settings)) : ceiling(settings)) < usual_datagram;
}

std::size_t ClientLink::begin_frame(const Settings& settings, std::size_t wanted) {
    const auto max_bytes = static_cast<std::size_t>(*settings.snapshot_bytes);
    return std::min(budget_.allow(ceiling(settings), std::min(wanted, max_bytes)), max_bytes);
}

void ClientLink::send_frame(Worker& worker, ByteView payload, std::size_t limit, bool wanted_more) {
    connection_.send(worker.now, payload, limit, worker.outbox);
    budget_.spend(worker.outbox.back().packet.size(), wanted_more);
}

void ClientLink::send_messages_only(Worker& worker) {
    const std::size_t limit = begin_frame(worker.settings);
    if (limit == 0) return;
    send_frame(worker, {}, limit, false);
    send_backlog(worker, limit);
}

void ClientLink::send_long_backlog(Worker& worker, std::size_t limit) {
    if (connection_.backlog() > net::max_datagram_bytes) send_backlog(worker, limit);
}

// This goes beyond the budget, so that a long roster arrives quickly. It is not done on a slow link.
void ClientLink::send_backlog(Worker& worker, std::size_t limit) {
    if (sends_extra_datagrams()) connection_.send_backlog(worker.now, limit, worker.outbox);
}

}  // namespace shrapnel::server
