#include "client/others.hpp"

#include "engine/overloaded.hpp"

namespace shrapnel::client {
namespace {

using game::View;
using protocol::ActorState;
using enum Effect::Kind;

constexpr std::int64_t moment_of(Tick tick) {
    return tick.count * View::steps_per_tick;
}

// An effect whose news came later than this is left out, rather than shown out of place.
constexpr std::int64_t max_lateness = 4 * std::int64_t{View::steps_per_frame};

}  // namespace

void Others::add_events(Tick tick, const protocol::Snapshot& snapshot, Effects& effects) {
    const auto forgotten = [&](const auto& entry) {
        return tick - entry.first.fired > protocol::max_event_age;
    };
    std::erase_if(shots_, forgotten);
    std::erase_if(hits_, forgotten);
    for (const protocol::Event& event : snapshot.events) {
        std::visit(Overloaded{
                       [&](const protocol::ShotEvent& fired) { add(tick, snapshot.viewer(), fired); },
                       [&](const protocol::HitEvent& hit) { add(tick, snapshot.viewer(), hit, effects); },
                   },
                   event.content);
    }
}

void Others::add(Tick tick, Point viewer, const protocol::ShotEvent& event) {
    const game::ShotId id{event.owner, tick - event.fired_ago};
    if (shots_.size() >= max_known || shots_.contains(id)) return;
    const game::WeaponTuning& weapon = rules_.tuning.pistol;
    const Fixed speed = game::per_tick(weapon.speed);
    const std::int32_t ticks_left = std::max(game::ticks_of_ms(weapon.flight_ms) - event.flown, 0);
    const Vec2 origin = Vec2::pixels(viewer + event.offset);
    const auto wall = cast_ray(*rules_.map, origin, origin + polar(event.direction, speed) * ticks_left);

    const std::int64_t starts = moment_of(id.fired + event.flown - 1);
    const std::int64_t lasts = std::int64_t{wall ? length(*wall - origin).raw : speed.raw * ticks_left} *
                               View::steps_per_tick / speed.raw;
    shots_[id] = {origin, event.direction, starts, starts + lasts, event.flown == 0, wall.has_value()};
}

void Others::add(Tick tick, Point viewer, const protocol::HitEvent& event, Effects& effects) {
    const game::ShotId id{event.owner, tick - event.fired_ago};
    if (hits_.size() >= max_known || hits_.contains(id)) return;
    // The own player's hits were drawn when they were predicted.
    hits_[id] = {event.victim, tick - event.hit_ago, event.owner == own_ || event.victim == own_};
    const auto bullet = shots_.find(id);
    if (event.owner == own_) effects.push_back({hit_confirmed, event.victim, Vec2f::of(viewer), {}});
    if (event.victim == own_) {
        effects.push_back(
            {hurt, own_, Vec2f::of(viewer), bullet == shots_.end() ? Angle{} : bullet->second.direction});
    }
}

void Others::reveal(std::int64_t moment, const Replica& replica, Effects& effects) {
    reveal_hits(moment, replica, effects);
    reveal_shots(moment, effects);
    const Tick tick = replica.view_at(moment).from;
    if (tick <= revealed_) return;
    reveal_lives(tick, replica, effects);
    revealed_ = tick;
}

void Others::reveal_hits(std::int64_t moment, const Replica& replica, Effects& effects) {
    for (auto& [id, hit] : hits_) {
        const std::int64_t when = moment_of(hit.tick);
        if (const auto bullet = shots_.find(id);
            bullet != shots_.end() && when <= bullet->second.ends + View::steps_per_tick) {
            bullet->second.ends = std::min(bullet->second.ends, when);
            bullet->second.into_wall = false;
        }
        if (moment < when || std::exchange(hit.shown, true) || moment - when > max_lateness) continue;
        if (const auto victim = replica.at(hit.victim, hit.tick)) {
            effects.push_back({body_hit, hit.victim, Vec2f::of(victim->position), {}});
        }
    }
}

void Others::reveal_shots(std::int64_t moment, Effects& effects) {
    const auto due = [&](std::int64_t when, bool& done) {
        return moment >= when && !std::exchange(done, true) && moment - when <= max_lateness;
    };
    for (auto& [id, bullet] : shots_) {
        if (due(bullet.starts, bullet.shown) && bullet.from_muzzle) {
            effects.push_back({shot, id.owner, Vec2f::of(bullet.origin), bullet.direction});
        }
        if (due(bullet.ends, bullet.ended) && bullet.into_wall) {
            effects.push_back(
                {wall_hit, id.owner, Vec2f::of(position(bullet, bullet.ends)), bullet.direction});
        }
    }
}

void Others::reveal_lives(Tick tick, const Replica& replica, Effects& effects) {
    replica.each_at(tick, [&](game::ActorId id, const ActorState& state) {
        const auto before = replica.at(id, revealed_);
        if (before && before->alive() && !state.alive())
            effects.push_back({death, id, Vec2f::of(state.position), {}});
        if (before && before->vitals.life != state.vitals.life)
            effects.push_back({spawn, id, Vec2f::of(state.position), {}});
    });
}

Vec2 Others::position(const Shot& bullet, std::int64_t moment) const {
    const Vec2 velocity = polar(bullet.direction, game::per_tick(rules_.tuning.pistol.speed));
    return bullet.origin + velocity.scaled(moment - bullet.starts, View::steps_per_tick);
}

void Others::draw(std::int64_t moment, const Replica& replica, Scene& scene) const {
    const View view = replica.view_at(moment);
    const std::int32_t span_steps = view.span * View::steps_per_frame;
    replica.each_at(view.from, [&](game::ActorId id, const ActorState& first) {
        ActorState second = replica.at(id, view.to()).value_or(first);
        if (!second.alive() || second.vitals.life != first.vitals.life) second = first;
        const std::int32_t turn =
            (second.aim_angle() - first.aim_angle()) * std::min(view.steps, span_steps) / span_steps;
        scene.others.push_back(
            {id, Vec2f::of(view.blend(first.position, second.position)),
             Vec2f::of(Vec2::pixels(second.position - first.position).scaled(1, view.to() - view.from)),
             first.aim_angle() + turn,
             static_cast<float>(first.vitals.health) / protocol::Vitals::full_health, first.vitals.shielded});
    });
    for (const auto& [id, bullet] : shots_) {
        if (moment < bullet.starts || moment >= bullet.ends) continue;
        const Vec2 place = position(bullet, moment);
        scene.bullets.push_back(
            {Vec2f::of(place), bullet.direction, static_cast<float>(length(place - bullet.origin).round())});
    }
}

}  // namespace shrapnel::client
