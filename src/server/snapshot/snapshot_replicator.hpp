// One client in a match that uses snapshots: its usercmds come in, and its snapshots go out.
#pragma once

#include "server/connections/input_queue.hpp"
#include "server/netcode.hpp"
#include "server/snapshot/rate_adaptation.hpp"
#include "server/snapshot/snapshot_builder.hpp"

namespace shrapnel::server {

// What the replicators of one match have in common.
struct SnapshotSource {
    // Reused between the clients of one worker, to avoid allocating.
    struct alignas(cache_line) Scratch {
        SnapshotBuilder::Scratch builder;
        std::vector<game::ActorId> players_in_view;
    };

    const MatchState& state;
    const game::Rules& rules;
    SnapshotHistory history{};
    std::vector<Scratch> scratch = std::vector<Scratch>(1);  // For each worker.
};

class SnapshotReplicator final : public Replicator {
public:
    SnapshotReplicator(SnapshotSource& source, game::ActorId client)
        : source_{source}, client_{client}, builder_{client} {}

    bool receive(Time now, const FrameClock& clock, ByteView payload) override;
    void take_usercmds(const Worker& worker, const net::LinkStats& link,
                       std::span<game::Usercmd> usercmds) override;
    Duration mean_input_wait() const override { return inputs_.mean_wait(); }

    Point observe(const Worker& worker, bool overloaded) override;
    std::span<const game::ActorId> players_in_view(const Worker& worker, Players which) override;
    bool send_frame(Worker& worker, const FrameClock& clock, ClientLink& link) override;

    void prefetch_input() const override;
    void prefetch_output() const override;
    void prefetch_lists() const override;

private:
    SnapshotSource& source_;
    game::ActorId client_;
    RateAdaptation adaptation_;
    protocol::SnapshotHead head_;
    SnapshotBuilder builder_;
    InputQueue inputs_;
};

}  // namespace shrapnel::server
