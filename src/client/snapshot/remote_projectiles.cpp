#include "client/snapshot/remote_projectiles.hpp"

#include "client/snapshot/shots.hpp"
#include "engine/overloaded.hpp"
#include "game/combat/attacks.hpp"
#include "game/combat/bullets.hpp"

namespace shrapnel::client {
namespace {

using game::Style;
using game::ViewTime;
using enum Effect::Type;

constexpr std::int64_t moment_of(Tick tick) {
    return tick.count * ViewTime::steps_per_tick;
}

// The tick that is under way at `moment`.
constexpr Tick tick_at(std::int64_t moment) {
    return {floor_div(moment, ViewTime::steps_per_tick) + 1};
}

// An effect whose event arrived later than this is dropped, rather than shown out of place.
constexpr std::int64_t max_lateness = 4 * std::int64_t{ViewTime::steps_per_frame};

}  // namespace

void RemoteProjectiles::add_events(Tick tick, const protocol::Snapshot& snapshot,
                                   const SnapshotBuffer& snapshots, Effects& effects) {
    const game::ShotId oldest{tick - protocol::max_event_age};
    known_attacks_.erase(known_attacks_.begin(), known_attacks_.lower_bound(oldest));
    known_hits_.erase(known_hits_.begin(), known_hits_.lower_bound({oldest}));
    for (const protocol::Event& event : snapshot.events) {
        std::visit(
            Overloaded{
                [&](const protocol::AttackEvent& attack) { add(tick, snapshot, attack, snapshots, effects); },
                [&](const protocol::HitEvent& hit) { add(tick, snapshot.viewer(), hit, effects); },
                [&](const protocol::AttackCancelledEvent& off) {
                    cancel_attack(off.shot.resolve(tick), off.pellet);
                },
            },
            event.content);
    }
}

void RemoteProjectiles::add(Tick tick, const protocol::Snapshot& snapshot, const protocol::AttackEvent& event,
                            const SnapshotBuffer& snapshots, Effects& effects) {
    const game::Attack attack{event.shot.resolve(tick), event.weapon, snapshot.viewer() + event.offset,
                              event.direction, event.traits};
    // A weapon that the mode lacks has no tuning, and so no pellets.
    if (pellet_count(attack, rules_.tuning) == 0 ||
        !rules_.map->contains(game::tile_at(Vec2::pixels(attack.origin))) ||
        known_attacks_.size() >= max_known || flying_.size() >= max_flying ||
        !known_attacks_.emplace(attack.id, attack.origin).second) {
        return;
    }
    const auto owner = snapshots.at(attack.id.owner, tick);
    const bool harmless =
        attack.id.owner == own_ || (owner && !rules_.can_hurt(owner->vitals.team, snapshot.own.team));
    ActiveAttack& active = flying_[attack.id];
    active = {.attack = attack, .relation = harmless ? Relation::friendly : Relation::hostile};
    for (int index = 0; index < pellet_count(attack, rules_.tuning); ++index) {
        const game::Bullet bullet = pellet_of(attack, index, rules_.tuning);
        active.pellets.push_back({bullet, bullet.first - 1, moment_of(bullet.last)});
    }
    if (attack.id.fired > tick)
        effects.push_back(
            {wind_up, attack.id.owner, Vec2f::of(attack.origin), attack.direction, attack.weapon});
}

void RemoteProjectiles::add(Tick tick, Point viewer, const protocol::HitEvent& event, Effects& effects) {
    const Hit hit{event.shot.resolve(tick), event.pellet, event.victim, tick - event.hit_ago};
    if (known_hits_.size() >= max_known || !known_hits_.insert(hit).second) return;
    waiting_hits_.push_back(hit);
    if (hit.victim == own_) {
        Effect& effect = effects.emplace_back(Effect{hurt, own_, Vec2f::of(viewer)});
        const auto attack = known_attacks_.find(hit.shot);
        if (attack != known_attacks_.end())
            effect.direction = angle_of(Vec2::pixels(viewer - attack->second));
    } else if (hit.shot.owner == own_ && hit.victim) {
        effects.push_back({hit_confirmed, *hit.victim, Vec2f::of(viewer)});
    }
}

void RemoteProjectiles::cancel_attack(const game::ShotId& shot, std::uint8_t first_pellet) {
    const auto active = flying_.find(shot);
    if (active == flying_.end()) return;
    std::erase_if(active->second.pellets,
                  [&](const Pellet& pellet) { return pellet.bullet.pellet >= first_pellet; });
    if (active->second.pellets.empty()) flying_.erase(active);
}

void RemoteProjectiles::advance(RenderTimes times, const game::Terrain& terrain,
                                const std::optional<game::Target>& own, const SnapshotBuffer& snapshots,
                                Effects& effects) {
    std::erase_if(waiting_hits_, [&](const Hit& hit) {
        const std::int64_t moment = is_player(hit.shot.owner) ? times.past : times.present;
        if (moment >= moment_of(hit.tick)) apply_hit(hit, snapshots, effects);
        return moment >= moment_of(hit.tick);
    });
    for (auto& [id, active] : flying_) {
        const std::int64_t moment = times.of(active.attack.weapon);
        const std::int64_t since_fired = moment - moment_of(id.fired - 1);
        if (since_fired >= 0 && !active.shown) {
            active.shown = true;
            if (since_fired <= max_lateness) add_shot_effects(active.attack, rules_, terrain, effects);
        }
        const auto target = is_telegraphed(active.attack.weapon) ? own : std::nullopt;
        std::size_t kept = 0;
        for (Pellet& pellet : active.pellets) {
            if (fly(pellet, moment, terrain, target, effects)) active.pellets[kept++] = pellet;
        }
        active.pellets.resize(kept);
    }
    std::erase_if(flying_, [](const auto& entry) { return entry.second.pellets.empty(); });
}

void RemoteProjectiles::apply_hit(const Hit& hit, const SnapshotBuffer& snapshots, Effects& effects) {
    const Tick tick = hit.tick;
    Angle direction;
    if (const auto active = flying_.find(hit.shot); active != flying_.end()) {
        direction = active->second.attack.direction;
        for (Pellet& pellet : active->second.pellets) {
            if (pellet.bullet.pellet != hit.pellet) continue;
            if (hit.victim && pellet.pierced++ < traits_of(active->second.attack).pierces) continue;
            pellet.ends = std::min(pellet.ends, moment_of(tick));
            pellet.into_wall = false;
            if (!hit.victim)
                effects.push_back({deflection, {}, Vec2f::of(position_at(pellet.bullet, rules_, tick - 1))});
        }
    }
    // The own player's hits were drawn when they were predicted.
    const auto victim = hit.victim && (hit.shot.owner != own_ || hit.shot.serial > 0)
                            ? snapshots.at(*hit.victim, tick)
                            : std::nullopt;
    if (victim && hit.victim)
        effects.push_back({body_hit, *hit.victim, Vec2f::of(victim->position), direction});
}

// Finds where a pellet's flight ends, and adds the effect of the impact when `moment` gets there. The path is
// checked one tick beyond `moment`, so that a pellet drawn between two ticks never shows inside a wall. It is
// checked as the pellet flies and not in advance, because doors open and crates break meanwhile. A grenade's
// path already includes its bounces off walls, so only props stop it. The own player is tested only in the
// newest tick, since `own` describes no other. The cost is one ray cast for each tick of flight, and a late
// event catches up in one call.
bool RemoteProjectiles::fly(Pellet& pellet, std::int64_t moment, const game::Terrain& terrain,
                            const std::optional<game::Target>& own, Effects& effects) const {
    const game::Bullet& bullet = pellet.bullet;
    const Style style = style_of(bullet.attack.weapon);

    const std::int64_t look_ahead = moment + ViewTime::steps_per_tick;
    while (flies(bullet.attack.weapon) && moment_of(pellet.flown) < std::min(look_ahead, pellet.ends)) {
        const Vec2 from = position_at(bullet, rules_, pellet.flown);
        const Vec2 to = position_at(bullet, rules_, ++pellet.flown);
        const auto wall = cast_ray(terrain, from, to);
        if (wall && (style != Style::grenade || !rules_.map->solid(wall->tile))) {
            const auto steps_to_wall = ViewTime::steps_per_tick * length(wall->point - from).raw /
                                       std::max(length(to - from).raw, 1);
            pellet.ends = moment_of(pellet.flown - 1) + steps_to_wall;
            pellet.into_wall = true;
        }
        // The pellet vanishes into the own player at once. The server says later whether it did damage.
        if (own && moment_of(pellet.flown) == look_ahead &&
            touch(from, wall ? wall->point : to, Fixed::pixels(rules_.tuning.of(bullet.attack.weapon).radius),
                  *own)) {
            pellet.ends = moment_of(pellet.flown);
            pellet.into_wall = false;
        }
    }
    if (moment < pellet.ends) return true;
    if (moment - pellet.ends > max_lateness) return false;

    const Tick last = tick_at(pellet.ends - 1);
    const Vec2 before = position_at(bullet, rules_, last - 1);
    const Vec2f end =
        Vec2f::of(before + (position_at(bullet, rules_, last) - before)
                               .scaled(pellet.ends - moment_of(last - 1), ViewTime::steps_per_tick));
    if (ends_in_a_blast(bullet.attack.weapon)) {
        effects.push_back({blast, bullet.attack.id.owner, end, {}, bullet.attack.weapon});
    } else if (pellet.into_wall) {
        effects.push_back(
            {wall_hit, bullet.attack.id.owner, end, heading_at(bullet, rules_, last), bullet.attack.weapon});
    }
    return false;
}

void RemoteProjectiles::draw(RenderTimes times, Scene& scene) const {
    for (const auto& [id, active] : flying_) {
        const std::int64_t moment = times.of(active.attack.weapon);
        const Tick tick = tick_at(moment);
        if (tick < id.fired && is_telegraphed(active.attack.weapon)) {
            scene.warnings.push_back({active.attack, static_cast<float>(moment_of(id.fired - 1) - moment) /
                                                         (ViewTime::steps_per_tick * ticks_per_second)});
        }
        const float fraction = static_cast<float>(moment - moment_of(tick - 1)) / ViewTime::steps_per_tick;
        for (const Pellet& pellet : active.pellets) {
            if (tick >= pellet.bullet.first && moment < pellet.ends)
                add_bullet(scene, pellet.bullet, rules_, tick, fraction, active.relation);
        }
    }
}

}  // namespace shrapnel::client
