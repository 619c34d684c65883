#include "client/snapshot/snapshot_client.hpp"

#include <utility>

namespace shrapnel::client {
namespace {

// The server needs a frame's usercmds all at once, so the packet that matters leaves with the last of them.
// One more in every other frame, close behind, stands in if that one is lost: 30 a second in all. Half of the
// players take the odd frames for it, so that the server's frames are alike.
bool sends_at(Tick tick, game::ActorId id) {
    return tick.ends_frame() || (tick.count % ticks_per_frame == 1 && (tick.frame() + index_of(id)) % 2 == 0);
}

}  // namespace

SnapshotClient::SnapshotClient(Time now, game::Rules rules, game::ActorId id, Tick tick,
                               const protocol::OwnState& own, Duration round_trip, bool seen)
    : rules_{std::move(rules)},
      id_{id},
      seen_{seen},
      time_sync_{now, tick, round_trip},
      predictor_{rules_, id, tick, own},
      others_{rules_},
      volleys_{rules_, id},
      confirmed_own_{own},
      last_snapshot_{now} {}

void SnapshotClient::receive(Time now, Tick tick, const protocol::Snapshot& snapshot, PlayStats& stats) {
    if (!replica_.apply(tick, snapshot)) {
        ++stats.refused;
        return;
    }
    last_snapshot_ = now;
    time_sync_.note_snapshot(now, tick, snapshot.input_timing);
    if (seen_) {
        volleys_.add_events(tick, snapshot, replica_, effects_);
        hits_.note_snapshot(tick, snapshot, stats.screen_hits, stats.confirmed_hits);
    }
    if (snapshot.input_timing) server_has_ = std::max(server_has_, tick + snapshot.input_timing->newest);

    if (tick >= confirmed()) {
        respawn_ticks_ = snapshot.respawn_ticks;
        revived_ = snapshot.revived;
        others_.update_cover(replica_, tick, replica_.view_at(moment_seen_at(predictor_.predicted())),
                             predictor_.own(), effects_);
    }
    const Correction correction = tick > confirmed() ? confirm(tick, snapshot.own) : Correction::none;
    const auto fresh = std::ranges::count_if(snapshot.actors, game::is_player, &protocol::ActorDelta::id);
    const auto visible = static_cast<std::uint64_t>(fresh + snapshot.players_left_out);
    stats += {1, correction != Correction::none, correction == Correction::unexplained, visible,
              visible == 0 ? 1.0 : static_cast<double>(fresh) / static_cast<double>(visible)};
}

Correction SnapshotClient::confirm(Tick tick, const protocol::OwnState& own) {
    using enum Effect::Type;
    const game::Health before = std::exchange(confirmed_own_, own).health;
    if (before.life != own.health.life) {
        if (own.health.alive()) effects_.push_back({spawn, id_, Vec2f::of(own.body.position)});
    } else if (before.alive() != own.health.alive()) {
        effects_.push_back({own.health.alive() ? revival : death, id_, Vec2f::of(own.body.position)});
    }
    if (tick <= predictor_.predicted()) return predictor_.reconcile(tick, own, surroundings());

    // The server has overtaken the prediction, as it does during an outage.
    const Correction correction = judge(predictor_.own(), own);
    predictor_.restart(tick, own);
    restarted_ = true;
    return correction;
}

RenderTimes SnapshotClient::moments_at(Tick tick, std::int64_t steps) const {
    return {tick.count * game::ViewTime::steps_per_tick + steps, moment_seen_at(tick) + steps};
}

void SnapshotClient::advance(const game::Controls& controls) {
    const Tick tick = predictor_.predicted() + 1;
    const game::ViewTime view = replica_.view_at(moment_seen_at(tick));
    predictor_.advance({controls, view}, surroundings(), effects_);
    if (!seen_) return;
    hits_.note_predicted(predictor_.hits());

    const protocol::OwnState own = predictor_.own();
    std::optional<game::Target> target;
    if (own.health.alive() && own.roll.left == 0) {
        target = {id_, own.body.position - own.body.velocity, own.body.position,
                  rules_.tuning.radius(game::Kind::player)};
    }
    volleys_.advance(moments_at(tick - 1, 0), {*rules_.map, others_.cover(), game::Cover::shots}, target,
                     replica_, effects_);
    others_.reveal(replica_.view_at(moment_seen_at(tick - 1)), replica_, effects_);
}

bool SnapshotClient::update(Time now, const net::LinkStats& link, InputLatch& latch, PlayStats& /*stats*/) {
    time_sync_.update(now, link);
    bool send = false;
    while (predictor_.predicted() < time_sync_.tick(now) && predictor_.can_advance()) {
        // The ticks up to a start are over before a usercmd for them could arrive, so the server has none.
        advance(restarted_ ? game::Controls{.aim = latch.aim()} : latch.take());
        send = send || sends_at(predictor_.predicted(), id_);
    }
    restarted_ = false;
    return send;
}

Time SnapshotClient::next_packet() const {
    Tick tick = predictor_.predicted() + 1;
    while (!sends_at(tick, id_)) ++tick;
    return time_sync_.time_of(tick);
}

protocol::Input SnapshotClient::input(protocol::MatchId match) {
    const Tick newest = predictor_.predicted();
    protocol::Input input{match, replica_.acks(), wrap(newest), {}};
    if (std::exchange(sent_, newest) == newest) return input;
    time_sync_.note_sent(newest);
    game::Usercmd before;
    for (Tick tick = std::max({newest - protocol::Input::max_usercmds, confirmed(),
                               std::min(server_has_, newest - 1)}) +
                     1;
         tick <= newest; ++tick) {
        input.usercmds.push_back(protocol::diff(before, predictor_.usercmd(tick), tick));
        before = patch(before, input.usercmds.back(), tick);
    }
    return input;
}

Scene SnapshotClient::scene(Time now) const {
    Scene scene;
    scene.tick = predictor_.predicted();
    scene.fraction = std::clamp(time_sync_.past(now, scene.tick), 0.0, 1.0);
    scene.respawn_ticks = respawn_ticks_;
    scene.interrupted = now - last_snapshot_ > interrupted_after;
    predictor_.draw(scene);
    const auto steps = static_cast<std::int64_t>(scene.fraction * game::ViewTime::steps_per_tick);
    const RenderTimes moments =
        moments_at(scene.tick - 1, std::min<std::int64_t>(steps, game::ViewTime::steps_per_tick - 1));
    others_.draw(replica_.view_at(moments.past), replica_, confirmed_own_.team, scene);
    volleys_.draw(moments, scene);
    scene.own.revived = static_cast<float>(revived_) / protocol::Vitals::fully_revived;
    // A spectator's camera stays on the player as they are drawn, not where the server has them.
    const auto followed = std::ranges::find(scene.others, scene.following, &SceneActor::id);
    if (followed != scene.others.end()) scene.own.position = followed->position;
    return scene;
}

}  // namespace shrapnel::client
