// A client's part in a shooter match, from its first snapshot on: snapshots in, usercmds and scenes out.
#pragma once

#include "client/netcode.hpp"
#include "client/snapshot/hit_tally.hpp"
#include "client/snapshot/interpolation.hpp"
#include "client/snapshot/prediction.hpp"
#include "client/snapshot/remote_projectiles.hpp"

namespace shrapnel::client {

class SnapshotClient final : public ClientNetcode {
public:
    // Unless it is `seen`, it decodes and predicts but flies no one else's shots and gives out no effects.
    SnapshotClient(Time now, game::Rules rules, game::ActorId id, Tick tick, const protocol::OwnState& own,
                   Duration round_trip, bool seen);

    void receive(Time now, Tick tick, const protocol::Snapshot& snapshot, PlayStats& stats);

    bool update(Time now, const net::LinkStats& link, InputLatch& latch, PlayStats& stats) override;
    net::Packet payload(protocol::MatchId match) override { return net::Packet::of(input(match)); }
    Time next_tick() const override { return time_sync_.time_of(predictor_.predicted() + 1); }
    Scene scene(Time now) const override;
    Effects take_effects() override { return std::exchange(effects_, {}); }

    Time next_packet() const;
    Tick confirmed() const { return predictor_.confirmed(); }
    const game::Rules& rules() const { return rules_; }
    const TimeSync& time_sync() const override { return time_sync_; }
    const Predictor& predictor() const { return predictor_; }
    const SnapshotBuffer& snapshots() const { return replica_; }
    game::Team team() const { return confirmed_own_.team; }

private:
    protocol::Input input(protocol::MatchId match);
    Correction confirm(Tick tick, const protocol::OwnState& own);
    void advance(const game::Controls& controls);
    RenderTimes moments_at(Tick tick, std::int64_t steps) const;
    PredictionContext surroundings() const { return {replica_, others_.cover(), seen_}; }
    std::int64_t moment_seen_at(Tick tick) const {
        return tick.count * game::ViewTime::steps_per_tick - time_sync_.view_age();
    }

    game::Rules rules_;
    game::ActorId id_;
    bool seen_;
    TimeSync time_sync_;
    SnapshotBuffer replica_;
    Predictor predictor_;
    Interpolator others_;
    RemoteProjectiles volleys_;
    HitTally hits_;
    std::int32_t respawn_ticks_ = 0;
    std::uint8_t revived_ = 0;
    protocol::OwnState confirmed_own_;
    Tick server_has_;  // The newest usercmd that is known to have arrived.
    Tick sent_;
    bool restarted_ = true;
    Time last_snapshot_;
    Effects effects_;
};

}  // namespace shrapnel::client
