#include "client/predictor.hpp"

#include <cmath>

#include "game/shooting.hpp"

namespace shrapnel::client {
namespace {

constexpr float error_kept_per_tick = 0.82F;
constexpr Fixed max_glide = 96_px;

void put(game::World& world, EntityId entity, const protocol::OwnState& own) {
    world.entities.put(entity, own.body);
    world.entities.put(entity, own.health);
    world.entities.put(entity, own.gun);
}

game::World first_world(game::ActorId id, Tick tick, const protocol::OwnState& own, EntityId& entity) {
    game::World world;
    world.tick = tick;
    entity = add_player(world, id);
    put(world, entity, own);
    return world;
}

}  // namespace

Predictor::Predictor(game::Rules rules, game::ActorId id, Tick tick, const protocol::OwnState& own)
    : rules_{std::move(rules)}, id_{id}, rollback_{tick, first_world(id, tick, own, entity_), max_ahead} {}

// The others are lent to the world's history for the step, so that shots meet them as they will on the
// server, and taken out again so that they are not saved with every tick.
void Predictor::step(game::World& world, const game::Usercmd& usercmd, const Replica& replica) const {
    world.entities.put(entity_, usercmd);
    if (!usercmd.view || (!usercmd.controls.fire && world.entities.count<game::Bullet>() == 0)) {
        game::step(world, rules_);
        return;
    }
    const std::array ticks{usercmd.view->from, usercmd.view->to()};
    for (const Tick tick : ticks) {
        std::vector<game::PastActor>& actors = world.history.record(tick);
        replica.each_at(tick, [&](game::ActorId id, const protocol::ActorState& state) {
            if (state.alive()) actors.push_back({id, state.vitals.life, state.position});
        });
    }
    game::step(world, rules_);
    for (const Tick tick : ticks) world.history.record(tick);
}

void Predictor::advance(const game::Usercmd& usercmd, const Replica& replica, Effects& effects) {
    rollback_.advance(usercmd,
                      [&](game::World& world, const game::Usercmd& input) { step(world, input, replica); });
    error_ = error_ * error_kept_per_tick;

    using enum Effect::Kind;
    const auto& events = rollback_.state(predicted()).events;
    for (const auto& [tick, fired] : events.since<game::Fired>(predicted())) {
        effects.push_back({shot, id_, Vec2f::of(fired.bullet.origin), fired.bullet.direction});
    }
    for (const auto& [tick, hit] : events.since<game::Hit>(predicted())) {
        effects.push_back({body_hit, hit.victim, Vec2f::of(hit.position), {}});
    }
    for (const auto& [tick, hit] : events.since<game::HitWall>(predicted())) {
        effects.push_back({wall_hit, id_, Vec2f::of(hit.position), hit.direction});
    }
}

Correction Predictor::reconcile(Tick tick, const protocol::OwnState& own, const Replica& replica) {
    const protocol::OwnState expected = protocol::own_state(rollback_.state(tick), entity_);
    const Vec2 shown = this->own().body.position;
    rollback_.confirm(
        tick,
        [&](game::World& world) {
            put(world, entity_, own);
            return protocol::own_state(world, entity_) != expected;
        },
        [&](game::World& world, const game::Usercmd& input) { step(world, input, replica); });

    const bool respawned = own.health.life != expected.health.life;
    const Vec2 jump = shown - this->own().body.position;
    error_ = respawned || !within(jump, max_glide) ? Vec2f{} : error_ + Vec2f::of(jump);
    if (own.body.position == expected.body.position) return Correction::none;
    return respawned || own.health.alive() != expected.health.alive() ? Correction::explained
                                                                      : Correction::unexplained;
}

void Predictor::draw(Scene& scene) const {
    const game::World& world = rollback_.state(predicted());
    const protocol::OwnState state = own();
    const Vec2 before =
        rollback_.state(std::max(predicted() - 1, confirmed())).entities.get<game::Body>(entity_).position;
    const auto fraction = static_cast<float>(scene.fraction);
    const Vec2f way = Vec2f::of(state.body.position - before);
    scene.own = {id_,
                 Vec2f::of(before) + way * fraction + error_ * std::pow(error_kept_per_tick, fraction),
                 way,
                 {},
                 static_cast<float>(state.health.points) / static_cast<float>(rules_.tuning.player.health),
                 state.health.shield > 0,
                 true};
    scene.health_points = state.health.points;

    const Fixed speed = game::per_tick(rules_.tuning.pistol.speed);
    world.entities.each<game::Bullet>([&](EntityId, const game::Bullet& bullet) {
        const float flown = static_cast<float>(world.tick - bullet.id.fired) + fraction;
        scene.bullets.push_back({Vec2f::of(bullet.origin) + Vec2f::of(polar(bullet.direction, speed)) * flown,
                                 bullet.direction, flown * Vec2f::of(Vec2{speed, {}}).x, true});
    });
}

}  // namespace shrapnel::client
