#include "server/migration/successor_link.hpp"

#include "net/byte_stream.hpp"

namespace shrapnel::server {

void SuccessorLink::receive(const net::Datagram& datagram) {
    const auto payload = connection_.receive(context_.now, datagram, context_.outbox);
    const auto report = payload ? net::decode<StandbyReport>(payload->view()) : std::nullopt;
    if (!report) return;
    reached_ = report->reached;
    if (!sender_.acknowledge(report->ack)) return;
    arrived_ = sent_;
    if (!report->has_map) return;
    usable_ = sent_;
    usable_since_ = context_.now;
}

bool SuccessorLink::wants_checkpoint(const Match& match) const {
    if (!sender_.idle() || context_.now < next_send_) return false;
    return context_.now >= last_begun_ + interval || Scores::of(match) != sent_.scores;
}

bool SuccessorLink::begin(const Checkpoint& checkpoint, Summary summary) {
    if (!sender_.begin(net::ByteWriter::encode(checkpoint))) return false;
    last_begun_ = context_.now;
    hands_over_ = checkpoint.hands_over;
    sent_ = std::move(summary);
    return true;
}

// A part is repeated before its acknowledgement can be back, if the rate has room for that. A loss then costs
// two frames and not a round trip. A hand-over ignores the rate, since play has stopped for it.
void SuccessorLink::send(std::size_t players) {
    constexpr Duration resend_after = 2 * frame_duration - 5ms;
    constexpr int max_per_frame = 16;
    const Time now = context_.now;
    const std::int64_t rate =
        std::max(bytes_per_second, bytes_per_player * static_cast<std::int64_t>(players));
    for (int count = 0; count < max_per_frame && (hands_over_ || next_send_ <= now); ++count) {
        const auto part = sender_.poll(now, hands_over_ ? frame_duration / 2 : resend_after);
        if (!part) break;
        send_payload(net::Packet::of(*part).view(), rate);
    }
    // The successor must hear the host even while there is nothing to send.
    if (now >= last_sent_ + interval) send_payload({}, rate);
}

void SuccessorLink::send_payload(ByteView payload, std::int64_t rate) {
    constexpr std::int64_t ip_and_udp_headers = 28;
    constexpr Duration burst = 300ms;
    connection_.send(context_.now, payload, net::max_datagram_bytes, context_.outbox);
    const std::int64_t bytes = std::ssize(context_.outbox.back().packet.view()) + ip_and_udp_headers;
    context_.counters.checkpoint_bytes += static_cast<std::uint64_t>(bytes);
    last_sent_ = context_.now;
    next_send_ = std::max(next_send_, context_.now - burst) + Duration{1s} * bytes / rate;
}

}  // namespace shrapnel::server
