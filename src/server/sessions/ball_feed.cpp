#include "server/sessions/ball_feed.hpp"

namespace shrapnel::server {

void BallFeed::receive(Time now, const FrameClock& clock, const protocol::RollbackInput& input,
                       InputQueue& queue) {
    wants_state_ = input.wants_state;
    if (input.relayed) {
        const Tick relayed = unwrap(*input.relayed, clock.tick);
        if (relayed <= clock.tick && relayed > acknowledged_) acknowledged_ = relayed;
    }
    std::array<game::Usercmd, protocol::RollbackInput::max_inputs> usercmds;
    for (std::size_t index = 0; index < input.inputs.size(); ++index)
        usercmds[index].controls = input.inputs[index].controls();
    queue.add(now, clock, input.newest, std::span{usercmds}.first(input.inputs.size()));
}

net::Packet BallFeed::relay(protocol::MatchId match, const BallMatch& ball, const FrameClock& clock,
                            std::size_t room, InputQueue& queue) {
    relay_.match = match;
    relay_.tick = wrap(clock.tick);
    relay_.frame.reset();
    if (clock.tick.ends_frame()) relay_.frame = {ball.hash(), ball.seats(), queue.take_input_timing(clock)};

    const Tick first = std::min(acknowledged_.value_or(clock.tick) + 1, clock.tick);
    bool follows = acknowledged_ && ball.inputs(first);
    relay_.inputs.resize(0);
    for (Tick tick = first; follows && tick <= clock.tick; ++tick)
        relay_.inputs.push_back(*ball.inputs(tick));
    follows = follows && net::bit_size(relay_) <= 8 * room;

    if (auto& frame = relay_.frame; frame && (wants_state_ || !follows)) {
        frame->state = {ball.world()};
        relay_.inputs = {*ball.inputs(clock.tick)};
    } else if (!follows) {
        return {};
    }
    return net::Packet::of(relay_);
}

}  // namespace shrapnel::server
