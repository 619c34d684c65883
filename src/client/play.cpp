#include "client/play.hpp"

#include <utility>

namespace shrapnel::client {
namespace {

constexpr Duration interrupted_after = 500ms;

// The server needs a frame's usercmds all at once, so the packet that matters leaves with the last of them.
// One more in every other frame, close behind, stands in if that one is lost: 30 a second in all.
bool sends_at(Tick tick) {
    return tick.ends_frame() || tick.count % (std::int64_t{2} * ticks_per_frame) == 1;
}

}  // namespace

PlayStats& PlayStats::operator+=(const PlayStats& other) {
    snapshots += other.snapshots;
    corrections += other.corrections;
    unexplained_corrections += other.unexplained_corrections;
    visible_players += other.visible_players;
    update_share += other.update_share;
    refused += other.refused;
    return *this;
}

Play::Play(Time now, const game::Rules& rules, game::ActorId id, Tick tick, const protocol::OwnState& own,
           Duration round_trip)
    : rules_{rules},
      id_{id},
      clock_{now, tick, round_trip},
      predictor_{rules, id, tick, own},
      others_{rules, id},
      confirmed_own_{own},
      last_snapshot_{now},
      effects_taken_{tick} {}

void Play::receive(Time now, Tick tick, const protocol::Snapshot& snapshot, PlayStats& stats) {
    if (!replica_.apply(tick, snapshot)) {
        ++stats.refused;
        return;
    }
    last_snapshot_ = now;
    clock_.note_snapshot(now, tick, snapshot.receipt);
    others_.add_events(tick, snapshot, effects_);
    if (snapshot.receipt) server_has_ = std::max(server_has_, tick + snapshot.receipt->newest);

    const Correction correction = tick > confirmed() ? confirm(tick, snapshot.own) : Correction::none;
    const std::size_t visible = snapshot.actors.size() + static_cast<std::size_t>(snapshot.left_out);
    stats +=
        {1, correction != Correction::none, correction == Correction::unexplained, visible,
         visible == 0 ? 1.0 : static_cast<double>(snapshot.actors.size()) / static_cast<double>(visible)};
}

Correction Play::confirm(Tick tick, const protocol::OwnState& own) {
    const protocol::OwnState before = std::exchange(confirmed_own_, own);
    const bool died = before.health.alive() && !own.health.alive();
    const bool respawned = before.health.life != own.health.life;
    if (died) effects_.push_back({Effect::Kind::death, id_, Vec2f::of(own.body.position), {}});
    if (respawned) effects_.push_back({Effect::Kind::spawn, id_, Vec2f::of(own.body.position), {}});
    if (tick <= predictor_.predicted()) return predictor_.reconcile(tick, own, replica_);

    // The server has overtaken the prediction, as it does during an outage.
    const bool moved = predictor_.own().body.position != own.body.position;
    predictor_ = {rules_, id_, tick, own};
    restarted_ = true;
    if (!moved) return Correction::none;
    return died || respawned ? Correction::explained : Correction::unexplained;
}

bool Play::update(Time now, const net::LinkStats& link, InputLatch& latch) {
    clock_.update(now, link);
    bool send = false;
    while (predictor_.predicted() < clock_.tick(now) && predictor_.can_advance()) {
        const Tick tick = predictor_.predicted() + 1;
        // The ticks up to a start are over before a usercmd for them could arrive, so the server has none.
        const game::Controls controls = restarted_ ? game::Controls{.aim = latch.aim()} : latch.take();
        predictor_.advance({controls, replica_.view_at(moment_seen_at(tick))}, replica_, effects_);
        others_.reveal(moment_seen_at(tick - 1), replica_, effects_);
        send = send || sends_at(tick);
    }
    restarted_ = false;
    // Nobody is looking, and a heap of old effects would all go off at once when they do.
    if (predictor_.predicted() - effects_taken_ > ticks_per_second / 2 || effects_.size() > 1024)
        take_effects();
    return send;
}

protocol::Input Play::input(protocol::MatchId match) {
    const Tick newest = predictor_.predicted();
    protocol::Input input{match, replica_.acks(), wrap(newest), {}};
    if (std::exchange(sent_, newest) == newest) return input;
    clock_.note_sent(newest);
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

Scene Play::scene(Time now) const {
    Scene scene;
    scene.tick = predictor_.predicted();
    scene.fraction = std::clamp(clock_.past(now, scene.tick), 0.0, 1.0);
    scene.respawn_ticks = confirmed_own_.respawn_ticks;
    scene.interrupted = now - last_snapshot_ > interrupted_after;
    predictor_.draw(scene);
    const auto steps = static_cast<std::int64_t>(scene.fraction * game::View::steps_per_tick);
    others_.draw(moment_seen_at(scene.tick - 1) + steps, replica_, scene);
    return scene;
}

Effects Play::take_effects() {
    effects_taken_ = predictor_.predicted();
    return std::exchange(effects_, {});
}

}  // namespace shrapnel::client
