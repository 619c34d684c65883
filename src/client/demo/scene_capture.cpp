#include "client/demo/scene_capture.hpp"

#include "client/snapshot/shots.hpp"
#include "protocol/actor_state.hpp"

namespace shrapnel::client::demo {
namespace {

using enum Effect::Type;

SceneActor actor_of(const game::World& world, const game::Rules& rules, EntityId entity) {
    const protocol::ActorState state = protocol::quantize(world, rules, entity);
    const protocol::Vitals& vitals = state.vitals;
    const game::ActorId id = world.entities.get<game::Actor>(entity).id;
    const auto& body = world.entities.get<game::Body>(entity);
    return {.id = id,
            .kind = vitals.kind,
            .relation = Relation::hostile,
            .position = Vec2f::of(body.position),
            .velocity = Vec2f::of(body.velocity),
            .aim = state.aim_angle(),
            .weapon = vitals.weapon,
            .health = static_cast<float>(vitals.health) / protocol::Vitals::full_health,
            .revived = static_cast<float>(vitals.revived) / protocol::Vitals::fully_revived,
            .shielded = vitals.shielded,
            .rolling = vitals.rolling,
            .open = vitals.kind == game::Kind::door &&
                    world.cover[index_of(id) - game::max_players] == game::Cover::nothing};
}

void add_event_effects(const game::World& world, const game::Rules& rules, Effects& effects) {
    const game::Terrain terrain = terrain_for_shots(world, rules);
    for (const auto& [tick, fired] : world.events.since<game::Fired>({})) {
        const game::Attack& attack = fired.attack;
        if (attack.id.fired > tick) {
            effects.push_back(
                {wind_up, attack.id.owner, Vec2f::of(attack.origin), attack.direction, attack.weapon});
        } else {
            add_shot_effects(attack, rules, terrain, effects);
        }
    }
    world.entities.each<game::Bullet>([&](EntityId, const game::Bullet& bullet) {
        const std::int64_t age = world.tick - bullet.first;
        if (is_telegraphed(bullet.attack.weapon) && bullet.pellet == 0 && age >= 0 && age < ticks_per_frame)
            add_shot_effects(bullet.attack, rules, terrain, effects);
    });
    for (const auto& [tick, hit] : world.events.since<game::Hit>({}))
        effects.push_back({hit.victim ? body_hit : deflection, hit.victim.value_or(game::ActorId{}),
                           Vec2f::of(hit.position)});
    for (const auto& [tick, hit] : world.events.since<game::HitWall>({}))
        effects.push_back({wall_hit, {}, Vec2f::of(hit.position), hit.direction});
    for (const auto& [tick, burst] : world.events.since<game::Exploded>({}))
        effects.push_back({blast, {}, Vec2f::of(burst.position), {}, burst.weapon});
}

}  // namespace

Effects SceneCapture::watch(const game::World& world, const game::Rules& rules) {
    const auto id_of = [](const CapturedActor& captured) { return captured.actor.id; };
    std::swap(actors_, previous_actors_);
    actors_.clear();
    world.entities.each<game::Actor, game::Health>(
        [&](EntityId entity, const game::Actor& actor, const game::Health& health) {
            if (actor.kind != game::Kind::spectator)
                actors_.push_back({actor_of(world, rules, entity), health.life});
        });
    std::ranges::sort(actors_, {}, id_of);

    Effects effects;
    add_event_effects(world, rules, effects);
    for (const auto& [actor, life] : actors_) {
        const auto before = std::ranges::lower_bound(previous_actors_, actor.id, {}, id_of);
        if (before == previous_actors_.end() || before->actor.id != actor.id) continue;
        if (const auto type = change_between(before->actor, before->life != life, actor))
            effects.push_back({*type, actor.id, actor.position, {}, actor.weapon, actor.kind});
    }
    return effects;
}

Scene SceneCapture::scene(const game::World& world, const game::Rules& rules) const {
    Scene scene{.tick = world.tick, .own = {.kind = game::Kind::spectator}};
    for (const CapturedActor& captured : actors_) scene.others.push_back(captured.actor);
    if (!actors_.empty()) {
        scene.own.position = actors_.front().actor.position;
        scene.following = actors_.front().actor.id;
    }
    world.entities.each<game::Bullet>([&](EntityId, const game::Bullet& bullet) {
        const auto wait = static_cast<float>(bullet.first - world.tick) / ticks_per_second;
        if (wait <= 0) {
            add_bullet(scene, bullet, rules, world.tick, 1, Relation::hostile);
        } else if (bullet.pellet == 0) {
            scene.warnings.push_back({bullet.attack, wait});
        }
    });
    return scene;
}

}  // namespace shrapnel::client::demo
