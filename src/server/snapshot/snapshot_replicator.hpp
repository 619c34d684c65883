// One client in a match that uses snapshots: its usercmds come in, and its snapshots go out.
#pragma once

#include "server/connections/input_queue.hpp"
#include "server/netcode.hpp"
#include "server/snapshot/rate_adaptation.hpp"
#include "server/snapshot/snapshot_builder.hpp"

namespace shrapnel::server {

// What the replicators of one match have in common.
struct SnapshotSource {
    const MatchState& state;
    const game::Rules& rules;
    SnapshotHistory history{};
    SnapshotBuilder::Scratch scratch{};
    std::vector<game::ActorId> players_in_view{};  // Reused between clients, to avoid allocating.
};

class SnapshotReplicator final : public Replicator {
public:
    SnapshotReplicator(SnapshotSource& source, game::ActorId client)
        : source_{source}, client_{client}, builder_{client} {}

    bool receive(Time now, const FrameClock& clock, ByteView payload) override;
    game::Usercmd take_usercmd(const Context& context, const net::LinkStats& link) override;
    Duration mean_input_wait() const override { return inputs_.mean_wait(); }

    Point observe(bool overloaded) override;
    std::span<const game::ActorId> players_in_view(Players which) override;
    bool send_frame(Context& context, const FrameClock& clock, ClientLink& link) override;

    void prefetch_usercmd() const override;
    void prefetch_lists() const override { builder_.prefetch(); }

private:
    SnapshotSource& source_;
    game::ActorId client_;
    protocol::SnapshotHead head_;
    SnapshotBuilder builder_;
    RateAdaptation adaptation_;
    InputQueue inputs_;  // It is last because it is large. Sending prefetches what comes before.
};

}  // namespace shrapnel::server
