#include "server/connections/client_link.hpp"

#include <utility>

namespace shrapnel::server {

std::optional<net::Packet> ClientLink::receive(Context& context, const net::Datagram& datagram) {
    auto payload = datagram_limit_.would_allow(context.now)
                       ? connection_.receive(context.now, datagram, context.outbox)
                       : std::nullopt;
    if (payload) {
        // Only authentic datagrams are counted. Otherwise a forger could use up another player's allowance.
        datagram_limit_.allow(context.now);
        if (const auto round_trip = connection_.take_round_trip()) budget_.sample(*round_trip);
    }
    return payload;
}

std::optional<Bytes> ClientLink::next_message(Time now) {
    if (!waiting_message_) waiting_message_ = connection_.next_message();
    if (!waiting_message_ || !message_limit_.allow(now)) return std::nullopt;
    return std::exchange(waiting_message_, std::nullopt);
}

std::size_t ClientLink::begin_frame(const Settings& settings) {
    const auto per_frame = static_cast<int>(rate_ * frame_duration / 1s);
    return budget_.allow(static_cast<std::size_t>(std::min(*settings.snapshot_bytes, per_frame)));
}

void ClientLink::send_frame(Context& context, ByteView payload, std::size_t limit, bool wanted_more) {
    connection_.send(context.now, payload, limit, context.outbox);
    budget_.spend(context.outbox.back().packet.size(), wanted_more);
}

void ClientLink::send_messages_only(Context& context) {
    const std::size_t limit = begin_frame(context.settings);
    if (limit == 0) return;
    context.timer.begin(FramePhase::send);
    send_frame(context, {}, limit, false);
    send_backlog(context, limit);
}

void ClientLink::send_long_backlog(Context& context, std::size_t limit) {
    if (connection_.backlog() > net::max_datagram_bytes) send_backlog(context, limit);
}

// This goes beyond the budget, so that a long roster arrives quickly. It is not done on a slow link.
void ClientLink::send_backlog(Context& context, std::size_t limit) {
    if (!budget_.congested() && rate_ == protocol::max_rate)
        connection_.send_backlog(context.now, limit, context.outbox);
}

}  // namespace shrapnel::server
