// One client's part in a ball match: its inputs in, and everyone's out until it acknowledges them.
#pragma once

#include "net/datagram.hpp"
#include "server/ball_match.hpp"
#include "server/sessions/input_queue.hpp"

namespace shrapnel::server {

class BallFeed {
public:
    // A state fits a datagram of this size, whatever messages go with it.
    static constexpr std::size_t min_datagram = 320;

    void receive(Time now, const FrameClock& clock, const protocol::RollbackInput& input, InputQueue& queue);
    // At most `room` bytes. Empty between frames for a client that needs a state.
    net::Packet relay(protocol::MatchId match, const BallMatch& ball, const FrameClock& clock,
                      std::size_t room, InputQueue& queue);

private:
    std::optional<Tick> acknowledged_;
    bool wants_state_ = true;
    protocol::ConfirmedInputs relay_;
};

}  // namespace shrapnel::server
