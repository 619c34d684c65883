// One client in a match that uses rollback. Its inputs come in. Everyone's confirmed inputs go out, and are
// repeated until it acknowledges them.
#pragma once

#include "engine/state/ring.hpp"
#include "protocol/rollback.hpp"
#include "server/connections/input_queue.hpp"
#include "server/netcode.hpp"

namespace shrapnel::server {

// What the replicators of one match have in common.
struct RollbackSource {
    const MatchState& state;
    Ring<game::ball::Inputs, protocol::ConfirmedInputs::max_ticks> inputs{};  // By tick.
    std::uint32_t frame_hash = 0;  // Of the world at the end of the last frame.
};

class RollbackReplicator final : public Replicator {
public:
    RollbackReplicator(const RollbackSource& source, game::ActorId client)
        : source_{source}, client_{client} {}

    bool receive(Time now, const FrameClock& clock, ByteView payload) override;
    void take_usercmds(const Worker& worker, const net::LinkStats& link,
                       std::span<game::Usercmd> usercmds) override;
    Duration mean_input_wait() const override { return inputs_.mean_wait(); }

    bool send_frame(Worker& worker, const FrameClock& clock, ClientLink& link) override;
    void send_tick(Worker& worker, const FrameClock& clock, ClientLink& link) override;

private:
    void send(Worker& worker, const FrameClock& clock, ClientLink& link);
    net::Packet write(const FrameClock& clock, std::size_t max_bytes);

    const RollbackSource& source_;
    game::ActorId client_;
    std::optional<Tick> acknowledged_;
    bool wants_state_ = true;
    InputQueue inputs_;
};

}  // namespace shrapnel::server
