#include "client/snapshot/shots.hpp"

#include <cmath>

#include "game/combat/attacks.hpp"

namespace shrapnel::client {

using game::Style;

namespace {

// A blink goes much farther than anything walks or is knocked back between two snapshots.
bool has_blinked(const SceneActor& before, const SceneActor& actor) {
    constexpr float shortest_blink = 64;
    const Vec2f step = actor.position - before.position;
    return is_enemy(actor.kind) && row_of(actor.kind).trick == game::Trick::blinks &&
           std::hypot(step.x, step.y) > shortest_blink;
}

}  // namespace

void add_bullet(Scene& scene, const game::Bullet& bullet, const game::Rules& rules, Tick tick, float fraction,
                Relation relation) {
    const game::Attack& attack = bullet.attack;
    if (!flies(attack.weapon)) return;
    const Vec2f from = Vec2f::of(position_at(bullet, rules, tick - 1));
    const Vec2f to = Vec2f::of(position_at(bullet, rules, tick));
    const float speed = static_cast<float>(rules.tuning.of(attack.weapon).speed) / ticks_per_second;
    const Angle direction = heading_at(bullet, rules, tick);
    scene.bullets.push_back({attack.id, bullet.pellet, attack.weapon, relation, from + (to - from) * fraction,
                             direction, speed * (static_cast<float>(tick - bullet.first) + fraction)});
}

std::optional<Effect::Type> change_between(const SceneActor& before, bool respawned,
                                           const SceneActor& actor) {
    using enum Effect::Type;
    if (respawned) return spawn;
    if (before.alive() && !actor.alive()) return death;
    if (!before.alive() && actor.alive()) return is_player(actor.id) ? revival : spawn;
    if (has_blinked(before, actor)) return spawn;
    if (is_enemy(actor.kind) && actor.health > before.health) return revival;
    if (!before.rolling && actor.rolling) return roll;
    if (!before.open && actor.open) return door;
    return std::nullopt;
}

void add_shot_effects(const game::Attack& attack, const game::Rules& rules, const game::Terrain& terrain,
                      Effects& effects) {
    Effect effect{Effect::Type::shot, attack.id.owner, Vec2f::of(attack.origin), attack.direction,
                  attack.weapon};
    if (style_of(attack.weapon) != Style::beam || is_telegraphed(attack.weapon)) {
        effects.push_back(effect);
        return;
    }
    for (int pellet = 0; pellet < pellet_count(attack, rules.tuning); ++pellet) {
        const game::Bullet beam = pellet_of(attack, pellet, rules.tuning);
        const Vec2 origin = Vec2::pixels(attack.origin);
        const Vec2 end = position_at(beam, rules, beam.last);
        const auto wall = cast_ray(terrain, origin, end);
        effect.direction = beam.direction;
        effect.length = static_cast<float>(length((wall ? wall->point : end) - origin).round());
        effects.push_back(effect);
    }
}

}  // namespace shrapnel::client
