#include "ui/world/visual_effects.hpp"

#include <algorithm>
#include <cmath>

namespace shrapnel::ui {

using client::Effect;
using game::Kind;
using game::Style;

void VisualEffects::update(float seconds, const game::Map& map, const client::Scene& scene,
                           const client::Effects& effects, Camera& camera) {
    clock_ += seconds;
    particles_.update(map, seconds);
    std::erase_if(beams_, [&](const Beam& beam) { return since(beam.fired) > beam_seconds; });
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
    for (const client::SceneActor& other : scene.others) animate_movement(other);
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

void VisualEffects::add_floor_mark(const Strip& strip, Vec2f place) {
    particles_.add({.strip = strip, .position = place, .lifetime = 0.01F, .stays = true});
}

void VisualEffects::animate_movement(const client::SceneActor& actor) {
    if (!is_fighter(actor.kind) || !actor.alive() || length(actor.velocity) < 0.5F) return;
    ActorAnimation& last = animations_[actor.id];
    if (std::abs(actor.velocity.x) > 0.4F) last.faces_left = actor.velocity.x < 0;
    if (actor.kind != Kind::player || since(last.step) < (actor.rolling ? 0.04F : 0.22F)) return;
    last.step = clock_;
    particles_.add({sprite::dust, actor.position + feet - actor.velocity * 2, 0.3F});
}

void VisualEffects::on_effect(const Effect& effect, const client::Scene& scene, Camera& camera) {
    using enum Effect::Type;
    const Vec2f forward = heading(effect.direction);
    const float nearness = std::max(1 - length(effect.position - scene.own.position) / 380, 0.0F);
    switch (effect.type) {
        case wind_up: animations_[effect.actor].faces_left = forward.x < 0; break;
        case shot: on_shot(effect, scene, camera); break;
        case wall_hit: particles_.add({sprite::wall_spark, effect.position - forward * 2, 0.22F}); break;
        case body_hit:
            animations_[effect.actor].hit = clock_;
            animations_[effect.actor].knock = forward;
            particles_.add({sprite::body_burst, effect.position, 0.2F});
            break;
        case deflection:
        case revival: particles_.add({sprite::sparkle, effect.position, 0.3F}); break;
        case blast:
            add_floor_mark(sprite::big_scorch, effect.position);
            add_explosions(effect.position, 7, 420);
            particles_.add({sprite::blast, effect.position, 0.45F});
            camera.shake(11 * nearness);
            break;
        case hit_confirmed: hit_confirmed_ = clock_; break;
        case hurt:
            animations_[effect.actor].hit = clock_;
            animations_[effect.actor].knock = forward;
            damage_indicators_.push_back({effect.direction + Angle::turn / 2, clock_});
            camera.kick(forward * 4);
            camera.shake(3);
            break;
        case death: on_death(effect, nearness, camera); break;
        case spawn:
            for (int puff = 0; puff < 8; ++puff) {
                particles_.add({sprite::dust,
                                effect.position,
                                0.4F,
                                {},
                                heading(Angle::of(puff * Angle::turn / 8)) * 170});
            }
            break;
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
    if (!is_carried(effect.weapon)) return;
    const auto recoil = static_cast<float>(row_of(effect.weapon).recoil);
    const Vec2f forward = heading(effect.direction);
    animations_[effect.actor].shot = clock_;
    if (effect.actor == scene.own.id) {
        camera.kick(forward * -recoil);
        camera.shake(recoil / 4);
    }
    if (style_of(effect.weapon) == Style::swing) {
        particles_.add({sprite::slash, effect.position, 0.17F, effect.direction, forward * 60});
    } else if (style_of(effect.weapon) == Style::beam) {
        const auto shooter = std::ranges::find(scene.others, effect.actor, &client::SceneActor::id);
        const bool hostile = shooter == scene.others.end() ? effect.actor != scene.own.id
                                                           : shooter->relation == client::Relation::hostile;
        beams_.push_back({effect.position, effect.direction, effect.length, hostile, clock_});
    } else {
        particles_.add({sprite::casing,
                        effect.position + grip,
                        0.5F,
                        {},
                        heading(effect.direction + Angle::turn / 3) * 130 + scatter(70),
                        true});
    }
}

void VisualEffects::on_death(const Effect& effect, float nearness, Camera& camera) {
    if (is_pickup(effect.kind)) {
        particles_.add({sprite::sparkle, effect.position, 0.3F});
    } else if (effect.kind == Kind::crate || effect.kind == Kind::door) {
        for (int splinter = 0; splinter < 7; ++splinter)
            particles_.add({sprite::splinter, effect.position, 0.5F, {}, scatter(300), true});
        particles_.add({sprite::wall_spark, effect.position, 0.3F});
    } else if (is_fighter(effect.kind)) {
        const bool boss = effect.kind == Kind::boss;
        add_floor_mark(sprite::scorch, effect.position + grip);
        if (is_enemy(effect.kind)) add_floor_mark(pose::of_enemy(effect.kind, pose::wreck), effect.position);
        if (boss) particles_.add({sprite::blast, effect.position, 0.7F});
        add_explosions(effect.position, boss ? 18 : 4, boss ? 520 : 190);
        camera.shake((boss ? 14.0F : 5.0F) * nearness);
    }
}

}  // namespace shrapnel::ui
