// The client's half of snapshot netcode. It joins the parts in this folder:
//
//   controls  -> Predictor          -> usercmds for the server, and the own player in the scene
//   snapshots -> Predictor          -> reconciliation
//             -> SnapshotBuffer     -> Interpolator -> everyone else in the scene
//             -> RemoteProjectiles  -> their bullets in the scene
//             -> TimeSync           -> which tick to predict, and which to draw
#pragma once

#include "client/netcode.hpp"
#include "client/snapshot/hit_tally.hpp"
#include "client/snapshot/interpolation.hpp"
#include "client/snapshot/prediction.hpp"
#include "client/snapshot/remote_projectiles.hpp"
#include "client/time_sync.hpp"

namespace shrapnel::client {

class SnapshotClient final : public ClientNetcode {
public:
    // These two are described in NetcodeFactory.
    static net::Packet ready_payload(protocol::MatchId match);
    static std::unique_ptr<ClientNetcode> start(Time now, ByteView payload, const NetcodeSetup& setup);

    // A headless client still decodes and predicts, but it flies no remote projectiles and has no effects.
    SnapshotClient(Time now, const NetcodeSetup& setup, Tick tick, const protocol::OwnState& own);

    void receive(Time now, ByteView payload, PlayStats& stats) override;
    bool update(Time now, const net::LinkStats& link, InputLatch& latch, PlayStats& stats) override;
    net::Packet payload(protocol::MatchId match) override { return net::Packet::of(input(match)); }
    Tick sampled_tick() const override { return predictor_.predicted(); }
    Time next_tick() const override { return time_sync_.time_of(predictor_.predicted() + 1); }
    Time next_update(Time now) const override;
    Scene scene(Time now, Angle aim) const override;
    Effects take_effects() override { return std::exchange(effects_, {}); }
    std::vector<std::string> net_graph_lines(const PlayStats& stats) const override;
    game::Controls load_bot_controls(LoadBotState& bot) const override;
    void prefetch() const override { prefetch_object(*this); }
    void prefetch_lists() const override;

    Tick confirmed() const { return predictor_.confirmed(); }
    const game::Rules& rules() const { return rules_; }
    const TimeSync& time_sync() const { return time_sync_; }
    const Predictor& predictor() const { return predictor_; }
    const SnapshotBuffer& snapshots() const { return snapshots_; }

private:
    void apply(Time now, Tick tick, const protocol::Snapshot& snapshot, PlayStats& stats);
    protocol::Input input(protocol::MatchId match);
    Correction confirm(Tick tick, const protocol::OwnState& own);
    void advance(const game::Controls& controls);
    RenderTimes render_times_at(Tick tick, std::int64_t steps) const;
    PredictionContext prediction_context() const { return {snapshots_, interpolator_.cover(), headless_}; }
    // The moment at which the others are drawn while the own player is at `tick`, in ViewTime steps.
    std::int64_t view_moment_at(Tick tick) const {
        return tick.count * game::ViewTime::steps_per_tick - time_sync_.view_age();
    }

    game::Rules rules_;
    game::ActorId id_;
    bool headless_;
    TimeSync time_sync_;
    SnapshotBuffer snapshots_;
    Predictor predictor_;
    Interpolator interpolator_;
    RemoteProjectiles projectiles_;
    HitTally hits_;
    std::int32_t respawn_ticks_ = 0;
    std::uint8_t revived_ = 0;
    std::optional<game::ActorId> watched_;
    protocol::OwnState confirmed_own_;
    Tick newest_acked_;  // The newest usercmd that is known to have arrived.
    Tick sent_;
    // Prediction has just begun from a snapshot, and has yet to catch up with the clock.
    bool restarted_ = true;
    Time last_snapshot_;
    Effects effects_;
    protocol::Snapshot decoded_;  // Reused between snapshots, to avoid allocating.
};

}  // namespace shrapnel::client
