#include "client/snapshot/snapshot_client.hpp"

#include <utility>

#include "client/load_bot.hpp"

namespace shrapnel::client {
namespace {

// The server needs all of a frame's usercmds at once, so the packet that matters leaves with the last of
// them. In every other frame a second packet follows one tick later, in case the first is lost. That makes 30
// packets a second. Half of the players use the odd frames for the second packet, which evens out the
// server's load.
bool sends_at(Tick tick, game::ActorId id) {
    return tick.ends_frame() || (tick.count % ticks_per_frame == 1 && (tick.frame() + index_of(id)) % 2 == 0);
}

// Restores the high bits of a snapshot's tick. Returns nothing for a tick that no snapshot can have.
std::optional<Tick> snapshot_tick(const protocol::Snapshot& snapshot, Tick recent) {
    const Tick tick = unwrap(snapshot.tick, recent);
    if (!tick.ends_frame() || tick < Tick{} || tick > protocol::last_tick) return std::nullopt;
    return tick;
}

[[gnu::flatten]] bool decode_snapshot(ByteView payload, protocol::Snapshot& snapshot) {
    return net::decode_into(payload, snapshot);
}

}  // namespace

net::Packet SnapshotClient::ready_payload(protocol::MatchId match) {
    return net::Packet::of(protocol::Input{.match = match});
}

std::unique_ptr<ClientNetcode> SnapshotClient::start(Time now, ByteView payload, const NetcodeSetup& setup) {
    const auto snapshot = net::decode<protocol::Snapshot>(payload);
    if (!snapshot) return nullptr;
    const auto tick = snapshot_tick(*snapshot, setup.recent_tick);
    if (!tick) return nullptr;
    return std::make_unique<SnapshotClient>(now, setup, *tick, snapshot->own);
}

SnapshotClient::SnapshotClient(Time now, const NetcodeSetup& setup, Tick tick, const protocol::OwnState& own)
    : rules_{setup.rules},
      id_{setup.own_id},
      headless_{setup.headless},
      time_sync_{now, tick, setup.round_trip},
      predictor_{rules_, id_, tick, own},
      interpolator_{rules_},
      projectiles_{rules_, id_},
      confirmed_own_{own},
      last_snapshot_{now} {}

void SnapshotClient::receive(Time now, ByteView payload, PlayStats& stats) {
    const auto tick =
        decode_snapshot(payload, decoded_) ? snapshot_tick(decoded_, confirmed()) : std::nullopt;
    if (tick) {
        apply(now, *tick, decoded_, stats);
    } else {
        ++stats.refused;
    }
}

void SnapshotClient::apply(Time now, Tick tick, const protocol::Snapshot& snapshot, PlayStats& stats) {
    if (!snapshots_.apply(tick, snapshot)) {
        ++stats.refused;
        return;
    }
    last_snapshot_ = now;
    time_sync_.record_snapshot(now, tick, snapshot.input_timing);
    if (!headless_) {
        projectiles_.add_events(tick, snapshot, snapshots_, effects_);
        hits_.record_snapshot(tick, snapshot, stats.screen_hits, stats.confirmed_hits);
    }
    if (snapshot.input_timing) newest_acked_ = std::max(newest_acked_, tick + snapshot.input_timing->newest);

    if (tick >= confirmed()) {
        respawn_ticks_ = snapshot.respawn_ticks;
        revived_ = snapshot.revived;
        watched_ = snapshot.watched ? std::optional{snapshot.watched->id} : std::nullopt;
        interpolator_.update_cover(snapshots_, tick,
                                   snapshots_.view_at(view_moment_at(predictor_.predicted())),
                                   predictor_.own(), effects_);
    }
    const Correction correction = tick > confirmed() ? confirm(tick, snapshot.own) : Correction::none;
    const auto fresh = std::ranges::count_if(snapshot.actors, game::is_player, &protocol::ActorDelta::id);
    const auto visible = static_cast<std::uint64_t>(fresh + snapshot.players_left_out);
    stats += {.snapshots = 1,
              .corrections = correction != Correction::none,
              .unexplained_corrections = correction == Correction::unexplained,
              .visible_players = visible,
              .update_share = visible == 0 ? 1.0 : static_cast<double>(fresh) / static_cast<double>(visible)};
}

Correction SnapshotClient::confirm(Tick tick, const protocol::OwnState& own) {
    using enum Effect::Type;
    const game::Health before = confirmed_own_.health;
    confirmed_own_ = own;
    if (before.life != own.health.life) {
        if (own.health.alive()) effects_.push_back({spawn, id_, Vec2f::of(own.body.position)});
    } else if (before.alive() != own.health.alive()) {
        effects_.push_back({own.health.alive() ? revival : death, id_, Vec2f::of(own.body.position)});
    }
    if (tick <= predictor_.predicted()) return predictor_.reconcile(tick, own, prediction_context());

    // The server has overtaken the prediction, as it does during an outage.
    const Correction correction = classify_correction(predictor_.own(), own);
    predictor_.restart(tick, own);
    restarted_ = true;
    return correction;
}

RenderTimes SnapshotClient::render_times_at(Tick tick, std::int64_t steps) const {
    return {tick.count * game::ViewTime::steps_per_tick + steps, view_moment_at(tick) + steps};
}

void SnapshotClient::advance(const game::Controls& controls) {
    const Tick tick = predictor_.predicted() + 1;
    const game::ViewTime view = snapshots_.view_at(view_moment_at(tick));
    predictor_.advance({controls, view}, prediction_context(), effects_);
    if (headless_) return;
    hits_.add_predicted(predictor_.hits());

    const protocol::OwnState& own = predictor_.own();
    std::optional<game::Target> target;
    if (own.health.alive() && own.roll.left == 0) {
        target = {id_, own.body.position - own.body.velocity, own.body.position,
                  rules_.tuning.radius(game::Kind::player)};
    }
    projectiles_.advance(render_times_at(tick - 1, 0),
                         {*rules_.map, interpolator_.cover(), game::Cover::shots}, target, snapshots_,
                         effects_);
    interpolator_.add_effects(snapshots_.view_at(view_moment_at(tick - 1)), snapshots_, effects_);
}

bool SnapshotClient::update(Time now, const net::LinkStats& link, InputLatch& latch, PlayStats& /*stats*/) {
    time_sync_.update(now, link);
    bool send = false;
    while (predictor_.predicted() < time_sync_.tick(now) && predictor_.can_advance()) {
        // After a restart, the ticks needed to catch up are over before a usercmd for them could reach the
        // server. So they are predicted with neutral controls, and the latched input is kept for a later
        // tick.
        advance(restarted_ ? game::Controls{.aim = latch.aim()} : latch.take());
        send = send || sends_at(predictor_.predicted(), id_);
        // A busy swarm wakes its clients late. It must not lighten its load by merging two packets into one.
        if (send && headless_ && !restarted_ &&
            time_sync_.tick(now) - predictor_.predicted() < ticks_per_frame)
            break;
    }
    restarted_ = false;
    return send;
}

// A headless client draws nothing, so it can sleep until its next packet is due.
Time SnapshotClient::next_update(Time now) const {
    if (!headless_) return ClientNetcode::next_update(now);
    Tick tick = predictor_.predicted() + 1;
    while (!sends_at(tick, id_)) ++tick;
    return std::clamp(time_sync_.time_of(tick), now + 1ms, now + frame_duration);
}

// Repeats every usercmd that the server has not acknowledged and could still use, each as a delta against the
// one before. If no tick has been predicted since the last packet, only the acknowledgements are sent.
protocol::Input SnapshotClient::input(protocol::MatchId match) {
    const Tick newest = predictor_.predicted();
    protocol::Input input{match, snapshots_.acks(), wrap(newest), {}};
    if (sent_ == newest) return input;
    sent_ = newest;
    time_sync_.record_sent(newest);
    const Tick before_first =
        std::max({newest - protocol::Input::max_usercmds, confirmed(), std::min(newest_acked_, newest - 1)});
    game::Usercmd before;
    for (Tick tick = before_first + 1; tick <= newest; ++tick) {
        input.usercmds.push_back(protocol::diff(before, predictor_.usercmd(tick), tick));
        before = patch(before, input.usercmds.back(), tick);
    }
    return input;
}

Scene SnapshotClient::scene(Time now, Angle aim) const {
    Scene scene;
    scene.tick = predictor_.predicted();
    scene.fraction = std::clamp(time_sync_.past(now, scene.tick), 0.0, 1.0);
    scene.respawn_ticks = respawn_ticks_;
    scene.watched = watched_;
    scene.interrupted = now - last_snapshot_ > interrupted_after;
    predictor_.draw(scene);
    scene.own.aim = aim;
    const auto steps = static_cast<std::int64_t>(scene.fraction * game::ViewTime::steps_per_tick);
    const RenderTimes times =
        render_times_at(scene.tick - 1, std::min<std::int64_t>(steps, game::ViewTime::steps_per_tick - 1));
    interpolator_.draw(snapshots_.view_at(times.past), snapshots_, confirmed_own_.team, scene);
    projectiles_.draw(times, scene);
    scene.own.revived = static_cast<float>(revived_) / protocol::Vitals::fully_revived;
    // A spectator's camera stays on the player as they are drawn, not where the server has them.
    const auto followed = std::ranges::find(scene.others, scene.following, &SceneActor::id);
    if (scene.own.kind == game::Kind::spectator && followed != scene.others.end())
        scene.own.position = followed->position;
    return scene;
}

std::vector<std::string> SnapshotClient::net_graph_lines(const PlayStats& stats) const {
    return {fmt::format("hits confirmed {} of {}", stats.confirmed_hits, stats.screen_hits),
            fmt::format("lead {} ms, interpolation {} ms", milliseconds_in(time_sync_.lead()),
                        milliseconds_in(time_sync_.interpolation_delay()))};
}

game::Controls SnapshotClient::load_bot_controls(LoadBotState& bot) const {
    return bot.snapshots.think(predictor_, snapshots_, time_sync_, confirmed_own_.team);
}

void SnapshotClient::prefetch_lists() const {
    snapshots_.prefetch();
    predictor_.prefetch();
    engine::prefetch(decoded_.actors);
    engine::prefetch(decoded_.events);
}

}  // namespace shrapnel::client
