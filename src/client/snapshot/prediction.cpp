#include "client/snapshot/prediction.hpp"

#include <cmath>
#include <utility>

#include "client/snapshot/shots.hpp"
#include "game/combat/weapons.hpp"
#include "game/perks.hpp"

namespace shrapnel::client {
namespace {

constexpr float error_kept_per_tick = 0.82F;
constexpr Fixed max_glide = 96_px;

void lend_others(game::LagCompensation& history, const game::ViewTime& view, const SnapshotBuffer& replica) {
    for (const Tick tick : {view.from, view.to()}) {
        std::vector<game::HitboxRecord>& actors = history.record(tick);
        replica.each_at(tick, [&](game::ActorId id, const protocol::ActorState& state) {
            const protocol::Vitals& vitals = state.vitals;
            if (state.alive() && is_fighter(vitals.kind))
                actors.push_back({id, vitals.kind, vitals.team, vitals.life, vitals.rolling, state.position});
        });
    }
}

}  // namespace

Correction judge(const protocol::OwnState& expected, const protocol::OwnState& actual) {
    if (actual.body.position == expected.body.position) return Correction::none;
    const bool explained = actual.health.life != expected.health.life ||
                           actual.health.alive() != expected.health.alive() ||
                           actual.health.pushes != expected.health.pushes || actual.spectating;
    return explained ? Correction::explained : Correction::unexplained;
}

Predictor::Predictor(const game::Rules& rules, game::ActorId id, Tick tick, const protocol::OwnState& own)
    : rules_{&rules},
      id_{id},
      entity_{add_player(start_, id)},
      actors_{std::exchange(start_.actors, {})},
      rollback_{tick, start_at(tick, own), max_ahead} {}

const game::World& Predictor::start_at(Tick tick, const protocol::OwnState& own) {
    start_.tick = tick;
    put_own_state(start_, entity_, own);
    return start_;
}

// The table of actors is lent to the world for the step, and so are the others, so that shots meet them as
// they will on the server. Both are taken out again so that they are not saved with every tick.
void Predictor::step(game::World& world, const game::Usercmd& usercmd, const PredictionContext& around) {
    world.entities.put(entity_, usercmd);
    world.cover = around.cover;
    const bool shoots = around.seen && (usercmd.controls.fire || world.entities.count<game::Bullet>() > 0);
    if (shoots && usercmd.view) lend_others(world.lag_compensation, *usercmd.view, around.replica);
    world.actors.swap(actors_);
    game::step(world, *rules_);
    world.actors.swap(actors_);
    if (shoots) world.lag_compensation.clear();
}

void Predictor::advance(const game::Usercmd& usercmd, const PredictionContext& around, Effects& effects) {
    const protocol::OwnState before = around.seen ? own() : protocol::OwnState{};
    rollback_.advance(usercmd,
                      [&](game::World& world, const game::Usercmd& input) { step(world, input, around); });
    error_ = error_ * error_kept_per_tick;
    if (around.seen) add_effects(before, effects);
}

void Predictor::add_effects(const protocol::OwnState& before, Effects& effects) const {
    using enum Effect::Type;
    const game::World& world = rollback_.state(predicted());
    const protocol::OwnState now = own();
    const Vec2f place = Vec2f::of(now.body.position);
    if (before.roll.left == 0 && now.roll.left > 0) effects.push_back({roll, id_, place});
    if (is_loaded(rules_->tuning, before.arsenal.held) &&
        before.arsenal.held.weapon == now.arsenal.held.weapon &&
        !is_loaded(rules_->tuning, now.arsenal.held)) {
        effects.push_back({empty, id_, place});
    }
    for (const auto& [tick, fired] : world.events.since<game::Fired>(world.tick)) {
        effects.push_back(shot_effect(fired.attack, *rules_, terrain_for_shots(world, *rules_)));
    }
    for (const auto& [tick, hit] : hits()) {
        if (hit.victim)
            effects.push_back({body_hit, *hit.victim, Vec2f::of(hit.position),
                               angle_of(Vec2::pixels(hit.position) - now.body.position)});
    }
    for (const auto& [tick, hit] : world.events.since<game::HitWall>(world.tick)) {
        effects.push_back({wall_hit, id_, Vec2f::of(hit.position), hit.direction});
    }
    for (const auto& [tick, burst] : world.events.since<game::Exploded>(world.tick)) {
        effects.push_back({blast, id_, Vec2f::of(burst.position), {}, burst.weapon});
    }
}

Correction Predictor::reconcile(Tick tick, const protocol::OwnState& own, const PredictionContext& around) {
    const protocol::OwnState expected = protocol::own_state(rollback_.state(tick), entity_);
    const Vec2 shown = this->own().body.position;
    rollback_.confirm(
        tick,
        [&](game::World& world) {
            put_own_state(world, entity_, own);
            return own != expected;
        },
        [&](game::World& world, const game::Usercmd& input) { step(world, input, around); });

    const Vec2 jump = shown - this->own().body.position;
    error_ = own.health.life != expected.health.life || !within(jump, max_glide) ? Vec2f{}
                                                                                 : error_ + Vec2f::of(jump);
    return judge(expected, own);
}

void Predictor::restart(Tick tick, const protocol::OwnState& own) {
    rollback_.restart(tick, start_at(tick, own));
    error_ = {};
}

void Predictor::draw(Scene& scene) const {
    const game::World& world = rollback_.state(predicted());
    const game::Tuning& tuning = rules_->tuning;
    const protocol::OwnState state = own();
    const Vec2 before =
        rollback_.state(std::max(predicted() - 1, confirmed())).entities.get<game::Body>(entity_).position;
    const auto fraction = static_cast<float>(scene.fraction);
    const Vec2f way = Vec2f::of(state.body.position - before);
    scene.own = {
        .id = id_,
        .kind = state.spectating ? game::Kind::spectator : game::Kind::player,
        .relation = Relation::own,
        .position = Vec2f::of(before) + way * fraction + error_ * std::pow(error_kept_per_tick, fraction),
        .velocity = way,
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

    world.entities.each<game::Bullet>([&](EntityId, const game::Bullet& bullet) {
        if (world.tick >= bullet.first)
            add_bullet(scene, bullet, *rules_, world.tick, fraction, Relation::own);
    });
}

}  // namespace shrapnel::client
