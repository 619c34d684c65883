#include "ui/world/visual_effects.hpp"

#include <algorithm>
#include <cmath>

#include "ui/world/scene_queries.hpp"

namespace shrapnel::ui {

using client::Effect;
using game::Kind;
using game::Style;
using game::Weapon;

void VisualEffects::update(float seconds, const game::Map& map, const client::Scene& scene,
                           const client::Effects& effects, Camera& camera) {
    clock_ += seconds;
    particles_.update(map, seconds);
    std::erase_if(strikes_, [&](const Strike& strike) { return since(strike.time) > strike_seconds; });
    std::erase_if(damage_indicators_, [&](const DamageIndicator& indicator) {
        return since(indicator.time) > indicator_seconds;
    });
    for (const Effect& effect : effects) on_effect(effect, scene, camera);
    if (scene.rollback.ball && length(scene.rollback.ball->velocity) > 0.05F) {
        ball_rolled_ = std::fmod(
            ball_rolled_ + length(scene.rollback.ball->velocity) * seconds * ticks_per_second, 4200.0F);
        ball_heading_ = angle_of(scene.rollback.ball->velocity);
    }
    animate_movement(scene.own);
    for (const client::SceneActor& other : scene.others) {
        animate_movement(other);
        notice_hatching(other);
    }
    add_rocket_smoke(scene);
}

int VisualEffects::frame_counter(double per_second) const {
    return static_cast<int>(std::fmod(clock_ * per_second, 1200));
}

ActorAnimation VisualEffects::animation_of(game::ActorId id) const {
    const auto found = animations_.find(id);
    return found == animations_.end() ? ActorAnimation{} : found->second;
}

Vec2f VisualEffects::scatter(float speed) {
    return heading(Angle::of(rng_.between(0, Angle::turn))) * (speed * static_cast<float>(rng_.fraction()));
}

void VisualEffects::add_explosions(Vec2f centre, int count, float speed) {
    for (int index = 0; index < count; ++index) {
        particles_.add({sprite::explosion,
                        centre,
                        0.3F + 0.25F * static_cast<float>(rng_.fraction()),
                        {},
                        scatter(speed)});
    }
}

void VisualEffects::add_confetti(const Strip& confetti, Vec2f centre) {
    for (int index = 0; index < 90; ++index) {
        particles_.add({confetti.frame(index), centre, 0.7F + static_cast<float>(rng_.fraction()),
                        Angle::of(rng_.between(0, Angle::turn)), scatter(1500)});
    }
}

void VisualEffects::add_ring_of(const Strip& strip, Vec2f centre, int count, float speed) {
    for (int index = 0; index < count; ++index) {
        const Angle outward = Angle::of(index * Angle::turn / count - Angle::turn / 4);
        particles_.add({strip, centre, 0.4F, {}, heading(outward) * speed});
    }
}

void VisualEffects::add_rocket_smoke(const client::Scene& scene) {
    if (since(rockets_smoked_) < 0.015F) return;
    rockets_smoked_ = clock_;
    for (const client::SceneBullet& bullet : scene.bullets) {
        if (style_of(bullet.weapon) == Style::rocket && bullet.travelled > 2 * barrel_length)
            particles_.add(
                {sprite::dust, bullet.position - heading(bullet.direction) * 14, 0.5F, {}, scatter(40)});
    }
}

// Any other enemy enters the scene far outside the view. So a new mite in view has just hatched, unless the
// level has only just begun.
void VisualEffects::notice_hatching(const client::SceneActor& actor) {
    if (actor.kind != Kind::mite || !actor.alive()) return;
    ActorAnimation& last = animations_[actor.id];
    if (since(last.seen) > 1 && clock_ > 1) {
        last.flash = clock_;
        particles_.add({sprite::kick, actor.position, 0.3F});
        add_ring_of(sprite::dust, actor.position, 6, 130);
    }
    last.seen = clock_;
}

void VisualEffects::add_floor_mark(const Strip& strip, Vec2f place) {
    particles_.add({.strip = strip, .position = place, .lifetime = 0.01F, .stays = true});
}

void VisualEffects::animate_movement(const client::SceneActor& actor) {
    if (!is_fighter(actor.kind) || !actor.alive() || length(actor.velocity) < 0.5F) return;
    ActorAnimation& last = animations_[actor.id];
    if (std::abs(actor.velocity.x) > 0.4F) last.faces_left = actor.velocity.x < 0;
    const bool dashes = actor.rolling || (actor.kind == Kind::crusher && length(actor.velocity) > 4);
    if ((actor.kind != Kind::player && !dashes) || since(last.step) < (dashes ? 0.04F : 0.22F)) return;
    last.step = clock_;
    particles_.add(
        {sprite::dust, actor.position + feet * (is_boss(actor.kind) ? 2.8F : 1) - actor.velocity * 2, 0.3F});
}

void VisualEffects::on_effect(const Effect& effect, const client::Scene& scene, Camera& camera) {
    using enum Effect::Type;
    const Vec2f forward = heading(effect.direction);
    const float nearness = std::max(1 - length(effect.position - focus_of(scene).position) / 380, 0.0F);
    switch (effect.type) {
        case wind_up:
            animations_[effect.actor].faces_left = forward.x < 0;
            animations_[effect.actor].wound_up_at = effect.position;
            break;
        case shot:
            if (is_telegraphed(effect.weapon)) {
                on_enemy_shot(effect, nearness, camera);
            } else {
                on_shot(effect, scene, camera);
            }
            break;
        case wall_hit: particles_.add({sprite::wall_spark, effect.position - forward * 2, 0.22F}); break;
        case body_hit: on_body_hit(effect, scene); break;
        case deflection: particles_.add({sprite::sparkle, effect.position, 0.3F}); break;
        case revival: add_ring_of(sprite::healing, effect.position + Vec2f{0, -6}, 3, 110); break;
        case blast: on_blast(effect, nearness, camera); break;
        case hit_confirmed:
            hit_confirmed_ = clock_;
            if (scene.perks.level(game::Perk::frost) > 0) animations_[effect.actor].chilled = clock_;
            break;
        case hurt:
            animations_[effect.actor].hit = clock_;
            animations_[effect.actor].knock = forward;
            damage_indicators_.push_back({effect.direction + Angle::turn / 2, clock_});
            camera.kick(forward * 4);
            camera.shake(3);
            break;
        case death: on_death(effect, nearness, camera); break;
        case spawn: on_spawn(effect); break;
        case roll: animations_[effect.actor].roll = clock_; break;
        case kick:
            particles_.add({sprite::kick, effect.position, 0.2F, effect.direction});
            if (effect.actor == scene.own.id) camera.kick(forward * 2);
            break;
        case thud: particles_.add({sprite::dust, effect.position, 0.25F}); break;
        case post:
            particles_.add({sprite::sparkle, effect.position, 0.3F});
            camera.shake(3);
            break;
        case red_goal:
        case blue_goal:
            add_confetti(effect.type == red_goal ? sprite::red_confetti : sprite::blue_confetti,
                         effect.position);
            camera.shake(8);
            break;
        case beep:
        case whistle:
        case empty:
        case door: break;
    }
}

void VisualEffects::on_shot(const Effect& effect, const client::Scene& scene, Camera& camera) {
    if (!is_carried(effect.weapon) && effect.weapon != Weapon::sidearm) return;
    const auto recoil = static_cast<float>(row_of(effect.weapon).recoil);
    const Vec2f forward = heading(effect.direction);
    animations_[effect.actor].shot = clock_;
    if (effect.actor == scene.own.id) {
        camera.kick(forward * -recoil);
        camera.shake(recoil / 4);
    }
    if (effect.weapon == Weapon::hammer) {
        strikes_.push_back({.weapon = effect.weapon,
                            .origin = effect.position,
                            .direction = effect.direction,
                            .time = clock_});
        add_ring_of(sprite::dust, effect.position + forward * 40, 6, 140);
    } else if (style_of(effect.weapon) == Style::swing) {
        particles_.add({sprite::slash, effect.position, 0.17F, effect.direction, forward * 60});
    } else if (style_of(effect.weapon) == Style::beam) {
        const client::SceneActor* shooter = find_actor(scene, effect.actor);
        const bool hostile = !shooter || shooter->relation == client::Relation::hostile;
        strikes_.push_back(
            {effect.weapon, effect.position, effect.direction, effect.length, hostile, clock_});
    } else if (burns_powder(effect.weapon) && effect.weapon != Weapon::rocket) {
        particles_.add({sprite::casing,
                        effect.position + grip,
                        0.5F,
                        {},
                        heading(effect.direction + Angle::turn / 3) * 130 + scatter(70),
                        true});
    }
}

void VisualEffects::on_enemy_shot(const Effect& effect, float nearness, Camera& camera) {
    const auto enemy = enemy_with(effect.weapon);
    if (!enemy) return;
    const bool beam = style_of(effect.weapon) == Style::beam;
    if (beam || row_of(*enemy).trick == game::Trick::mends)
        strikes_.push_back({effect.weapon, effect.position, effect.direction, effect.length, true, clock_});
    if (beam || effect.weapon == Weapon::ram) camera.shake((is_boss(*enemy) ? 7.0F : 3.0F) * nearness);
}

// A boss is under fire all the time, and would be nothing but a silhouette if every hit made it flash.
void VisualEffects::on_body_hit(const Effect& effect, const client::Scene& scene) {
    const client::SceneActor* victim = find_actor(scene, effect.actor);
    ActorAnimation& last = animations_[effect.actor];
    last.hit = clock_;
    last.knock = heading(effect.direction);
    if (since(last.flash) > (victim && is_boss(victim->kind) ? 0.7F : 0.12F)) last.flash = clock_;
    particles_.add({sprite::body_burst, effect.position, 0.2F});
}

// A shockwave has no fire, which would look like harm to its owner in the middle of it.
void VisualEffects::on_blast(const Effect& effect, float nearness, Camera& camera) {
    if (effect.weapon == Weapon::shockwave) {
        strikes_.push_back({.weapon = effect.weapon, .origin = effect.position, .time = clock_});
        add_ring_of(sprite::dust, effect.position, 14, 420);
        camera.shake(5 * nearness);
        return;
    }
    add_floor_mark(sprite::big_scorch, effect.position);
    add_explosions(effect.position, 7, 420);
    particles_.add({sprite::blast, effect.position, 0.45F});
    camera.shake(11 * nearness);
}

// An enemy blinks at the end of an attack, so it leaves from where it wound up.
void VisualEffects::on_spawn(const Effect& effect) {
    if (!blinks(effect.kind)) {
        add_ring_of(sprite::dust, effect.position, 8, 170);
        return;
    }
    for (const Vec2f place : {animations_[effect.actor].wound_up_at, effect.position}) {
        particles_.add({sprite::shimmer, place, 0.45F});
        if (is_boss(effect.kind)) add_ring_of(sprite::shimmer, place, 7, 300);
    }
}

void VisualEffects::on_death(const Effect& effect, float nearness, Camera& camera) {
    if (effect.kind == Kind::chest) {
        add_ring_of(sprite::sparkle, effect.position, 6, 220);
    } else if (is_pickup(effect.kind)) {
        particles_.add({sprite::sparkle, effect.position, 0.3F});
    } else if (effect.kind == Kind::crate || effect.kind == Kind::door) {
        for (int splinter = 0; splinter < 7; ++splinter)
            particles_.add({sprite::splinter, effect.position, 0.5F, {}, scatter(300), true});
        particles_.add({sprite::wall_spark, effect.position, 0.3F});
    } else if (is_fighter(effect.kind)) {
        if (is_enemy(effect.kind)) enemy_died_ = clock_;
        const bool mite = effect.kind == Kind::mite;
        if (!mite) add_floor_mark(sprite::scorch, effect.position + grip);
        if (is_enemy(effect.kind)) add_floor_mark(pose::of_enemy(effect.kind, pose::wreck), effect.position);
        if (is_boss(effect.kind)) {
            particles_.add({sprite::blast, effect.position, 0.7F});
            add_explosions(effect.position, 18, 520);
            camera.shake(14 * nearness);
        }
        add_explosions(effect.position, mite ? 1 : 4, 190);
        camera.shake((mite ? 2.0F : 5.0F) * nearness);
    }
}

}  // namespace shrapnel::ui
