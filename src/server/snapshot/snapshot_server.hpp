// The snapshot model on the server. It steps the one true world, and records each frame for the replicators.
#pragma once

#include "server/snapshot/snapshot_replicator.hpp"

namespace shrapnel::server {

class SnapshotServer final : public ServerNetcode {
public:
    SnapshotServer(MatchState& state, const game::Rules& rules, game::StepCaches& caches);

    void start() override;
    void step(FrameTimer& timer) override;
    void begin_countdown(std::int32_t ticks) override;
    void record_frame(std::size_t workers) override;
    bool steps_between_frames() const override { return false; }

    std::unique_ptr<Replicator> make_replicator(game::ActorId client) override {
        return std::make_unique<SnapshotReplicator>(source_, client);
    }

    bool is_in_action(game::ActorId player) const override;
    Point position_of(game::ActorId player) const override;
    std::uint32_t group_of(game::ActorId client) const override {
        return Neighbourhood::cell_of(position_of(client));
    }

    const SnapshotHistory& history() const { return source_.history; }

private:
    game::World& world_;
    game::StepCaches& caches_;
    SnapshotSource source_;
};

}  // namespace shrapnel::server
