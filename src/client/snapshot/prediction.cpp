#include "client/snapshot/prediction.hpp"

#include <cmath>
#include <ranges>
#include <utility>

#include "client/snapshot/shots.hpp"
#include "game/combat/weapons.hpp"
#include "game/perks.hpp"

namespace shrapnel::client {
namespace {

// The drawn error halves in about 60 ms.
constexpr float error_kept_per_tick = 0.82F;
// A correction larger than this is shown as a jump.
constexpr Fixed max_glide = 96_px;

// Records the hitboxes of the two snapshots that `view` blends, as the server's lag compensation will have
// them.
void record_hitboxes(game::LagCompensation& history, const game::ViewTime& view,
                     const SnapshotBuffer& snapshots) {
    for (const Tick tick : {view.from, view.to()}) {
        std::vector<game::HitboxRecord>& actors = history.record(tick);
        snapshots.each_at(tick, [&](game::ActorId id, const protocol::ActorState& state) {
            const protocol::Vitals& vitals = state.vitals;
            if (state.alive() && is_fighter(vitals.kind))
                actors.push_back({id, vitals.kind, vitals.team, vitals.life, vitals.rolling, state.position});
        });
    }
}

}  // namespace

Correction classify_correction(const protocol::OwnState& expected, const protocol::OwnState& actual) {
    if (actual.body.position == expected.body.position) return Correction::none;
    const bool explained = actual.health.life != expected.health.life ||
                           actual.health.alive() != expected.health.alive() ||
                           actual.health.pushes != expected.health.pushes || actual.spectating;
    return explained ? Correction::explained : Correction::unexplained;
}

Predictor::Predictor(const game::Rules& rules, game::ActorId id, Tick tick, const protocol::OwnState& own)
    : rules_{&rules}, id_{id}, entity_{add_player(world_, id)}, rollback_{tick, {tick, own}, max_ahead} {}

void Predictor::load(const Saved& saved) {
    world_.tick = saved.tick;
    world_.events.drop_before(Tick{INT64_MAX});
    put_own_state(world_, entity_, saved.own);
    world_.entities.each<game::Bullet>(
        [&](EntityId bullet, const game::Bullet&) { world_.entities.destroy(bullet); });
    // `each` goes from the last to the first, so this puts them back in their order.
    for (const game::Bullet& bullet : std::views::reverse(saved.bullets)) world_.entities.create(bullet);
}

// Runs one tick of the real rules. While the player is shooting, the others' hitboxes are added as the
// usercmd's view shows them, so that a shot hits here what it will hit on the server after lag compensation.
void Predictor::step(Saved& saved, const game::Usercmd& usercmd, const PredictionContext& context) {
    if (!std::exchange(world_is_newest_, true)) load(saved);
    world_.entities.put(entity_, usercmd);
    world_.cover = context.cover;
    const bool blasts = saved.own.roll.left > 0 && saved.own.perks.level(game::Perk::blast_roll) > 0;
    const bool shoots = !context.headless && (usercmd.controls.fire || blasts || !saved.bullets.empty());
    if (shoots && usercmd.view) record_hitboxes(world_.lag_compensation, *usercmd.view, context.snapshots);
    game::step(world_, *rules_, caches_);
    if (shoots) world_.lag_compensation.clear();

    saved.tick = world_.tick;
    saved.own = protocol::own_state(world_, entity_);
    saved.bullets.clear();
    world_.entities.each<game::Bullet>(
        [&](EntityId, const game::Bullet& bullet) { saved.bullets.push_back(bullet); });
}

void Predictor::advance(const game::Usercmd& usercmd, const PredictionContext& context, Effects& effects) {
    const protocol::OwnState before = own();
    rollback_.advance(usercmd,
                      [&](Saved& saved, const game::Usercmd& input) { step(saved, input, context); });
    error_ = error_ * error_kept_per_tick;
    if (!context.headless) add_effects(before, effects);
}

void Predictor::add_effects(const protocol::OwnState& before, Effects& effects) const {
    using enum Effect::Type;
    const protocol::OwnState& now = own();
    const Vec2f place = Vec2f::of(now.body.position);
    if (before.roll.left == 0 && now.roll.left > 0) effects.push_back({roll, id_, place});
    if (is_loaded(rules_->tuning, before.arsenal.held) &&
        before.arsenal.held.weapon == now.arsenal.held.weapon &&
        !is_loaded(rules_->tuning, now.arsenal.held)) {
        effects.push_back({empty, id_, place});
    }
    for (const auto& [tick, fired] : world_.events.since<game::Fired>(world_.tick)) {
        add_shot_effects(fired.attack, *rules_, terrain_for_shots(world_, *rules_), effects);
    }
    for (const auto& [tick, hit] : hits()) {
        if (hit.victim)
            effects.push_back({body_hit, *hit.victim, Vec2f::of(hit.position),
                               angle_of(Vec2::pixels(hit.position) - now.body.position)});
    }
    for (const auto& [tick, hit] : world_.events.since<game::HitWall>(world_.tick)) {
        effects.push_back({wall_hit, id_, Vec2f::of(hit.position), hit.direction});
    }
    for (const auto& [tick, burst] : world_.events.since<game::Exploded>(world_.tick)) {
        effects.push_back({blast, id_, Vec2f::of(burst.position), {}, burst.weapon});
    }
}

// Makes the server's state for `tick` the confirmed one. Afterward the newest predicted state is what the
// saved usercmds produce from it. If the state was predicted exactly, which is the usual case, this costs one
// comparison. Otherwise it costs one step for each later tick, at most `max_ahead`. The distance that the
// replay moved the player is added to `error_`, so the drawn position does not jump, unless the player
// respawned or moved more than `max_glide`.
Correction Predictor::reconcile(Tick tick, const protocol::OwnState& own, const PredictionContext& context) {
    const protocol::OwnState expected = rollback_.state(tick).own;
    const Vec2 shown = this->own().body.position;
    rollback_.confirm(
        tick,
        [&](Saved& saved) {
            saved.own = own;
            world_is_newest_ = world_is_newest_ && own == expected;
            return own != expected;
        },
        [&](Saved& saved, const game::Usercmd& input) { step(saved, input, context); });

    const Vec2 jump = shown - this->own().body.position;
    const bool teleported = own.health.life != expected.health.life || !within(jump, max_glide);
    error_ = teleported ? Vec2f{} : error_ + Vec2f::of(jump);
    return classify_correction(expected, own);
}

void Predictor::restart(Tick tick, const protocol::OwnState& own) {
    rollback_.restart(tick, {tick, own});
    world_is_newest_ = false;
    error_ = {};
}

void Predictor::draw(Scene& scene) const {
    const game::Tuning& tuning = rules_->tuning;
    const protocol::OwnState& state = own();
    const Vec2 before = rollback_.state(std::max(predicted() - 1, confirmed())).own.body.position;
    const auto fraction = static_cast<float>(scene.fraction);
    const Vec2f travel = Vec2f::of(state.body.position - before);
    scene.own = {
        .id = id_,
        .kind = state.spectating ? game::Kind::spectator : game::Kind::player,
        .relation = Relation::own,
        .position = Vec2f::of(before) + travel * fraction + error_ * std::pow(error_kept_per_tick, fraction),
        .velocity = travel,
        .weapon = state.arsenal.held.weapon,
        .health =
            static_cast<float>(state.health.points) / static_cast<float>(full_health(tuning, state.perks)),
        .shielded = state.health.shield > 0,
        .rolling = state.roll.left > 0};
    scene.health_points = state.health.points;
    scene.arsenal = state.arsenal;
    scene.perks = state.perks;
    scene.following = state.spectator.following;
    const auto rest = static_cast<float>(std::max(roll_rest_ticks(tuning, state.perks), 1));
    scene.roll_readiness =
        scene.own.rolling ? 0 : std::max(1 - static_cast<float>(state.roll.rest) / rest, 0.0F);

    for (const game::Bullet& bullet : rollback_.state(predicted()).bullets) {
        if (predicted() >= bullet.first)
            add_bullet(scene, bullet, *rules_, predicted(), fraction, Relation::own);
    }
}

}  // namespace shrapnel::client
