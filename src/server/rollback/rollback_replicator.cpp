#include "server/rollback/rollback_replicator.hpp"

#include "server/match/match_state.hpp"

namespace shrapnel::server {
namespace {

std::size_t rollback_datagram_limit(const Settings& settings) {
    // A whole world fits in a datagram of this size, whatever messages go with it.
    constexpr std::size_t min_datagram = 320;
    return std::max(static_cast<std::size_t>(*settings.snapshot_bytes), min_datagram);
}

}  // namespace

bool RollbackReplicator::receive(Time now, const FrameClock& clock, ByteView payload) {
    const auto input = net::decode<protocol::RollbackInput>(payload);
    if (!input) return false;
    wants_state_ = input->wants_state;
    if (input->relayed) {
        const Tick newest = unwrap(*input->relayed, clock.tick);
        if (newest <= clock.tick && newest > acknowledged_) acknowledged_ = newest;
    }
    std::array<game::Usercmd, protocol::RollbackInput::max_inputs> usercmds;
    for (std::size_t index = 0; index < input->inputs.size(); ++index)
        usercmds[index].controls = input->inputs[index].controls();
    inputs_.add(now, clock, input->newest, std::span{usercmds}.first(input->inputs.size()));
    return true;
}

void RollbackReplicator::take_usercmds(const Worker& worker, const net::LinkStats& /*link*/,
                                       std::span<game::Usercmd> usercmds) {
    Tick tick = source_.state.world.tick;
    for (game::Usercmd& usercmd : usercmds) usercmd = inputs_.take(worker.now, ++tick);
}

bool RollbackReplicator::send_frame(Worker& worker, const FrameClock& clock, ClientLink& link) {
    send(worker, clock, link);
    link.send_long_backlog(worker, rollback_datagram_limit(worker.settings));
    return true;
}

// The sooner a player has the others' inputs, the less there is to replay. A spectator, or a client that has
// asked for a low rate, gets them once a frame.
void RollbackReplicator::send_tick(Worker& worker, const FrameClock& clock, ClientLink& link) {
    constexpr int min_bytes_per_second = 4000;
    if (link.rate() >= min_bytes_per_second && source_.state.rollback.is_seated(client_))
        send(worker, clock, link);
}

void RollbackReplicator::send(Worker& worker, const FrameClock& clock, ClientLink& link) {
    const std::size_t limit = rollback_datagram_limit(worker.settings);
    const net::Packet payload = write(clock, link.connection().payload_capacity(worker.now, limit));
    if (payload.size() > 0) link.connection().send(worker.now, payload.view(), limit, worker.outbox);
}

// Writes the inputs of every tick after the one that the client has acknowledged. If those are no longer kept
// or do not fit, or if the client asks, it writes the whole world instead. That is done only at the end of a
// frame, so between frames the result may be empty.
net::Packet RollbackReplicator::write(const FrameClock& clock, std::size_t max_bytes) {
    const RollbackState& rollback = source_.state.rollback;
    protocol::ConfirmedInputs message;
    message.match = source_.state.id;
    message.tick = wrap(clock.tick);
    if (clock.tick.ends_frame()) {
        message.frame = {.hash = source_.frame_hash,
                         .seats = rollback.seats,
                         .input_timing = inputs_.take_input_timing(clock),
                         .state = {}};
    }

    const Tick first = std::min(acknowledged_.value_or(clock.tick) + 1, clock.tick);
    const bool inputs_kept = acknowledged_ && source_.inputs.find(first.count);
    for (Tick tick = first; inputs_kept && tick <= clock.tick; ++tick)
        message.inputs.push_back(*source_.inputs.find(tick.count));
    const bool can_follow = inputs_kept && net::bit_size(message) <= 8 * max_bytes;

    if (message.frame && (wants_state_ || !can_follow)) {
        message.frame->state = {rollback.world};
        message.inputs = {*source_.inputs.find(clock.tick.count)};
    } else if (!can_follow) {
        return {};
    }
    return net::Packet::of(message);
}

}  // namespace shrapnel::server
