#include "client/snapshot/shots.hpp"

#include <cmath>

#include "game/combat/attacks.hpp"

namespace shrapnel::client {

using game::Style;

namespace {

// A bullet stands still for the tick in which it turns.
Angle heading_at(const game::Bullet& bullet, const game::Rules& rules, Tick tick) {
    const Vec2 from = position_at(bullet, rules, tick - 1);
    const Vec2 step = position_at(bullet, rules, tick) - from;
    return angle_of(step != Vec2{} ? step : position_at(bullet, rules, tick + 1) - from);
}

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
    const Angle direction =
        traits_of(attack).bounces > 0 ? heading_at(bullet, rules, tick) : bullet.direction;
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

Effect shot_effect(const game::Attack& attack, const game::Rules& rules, const game::Terrain& terrain) {
    Effect effect{Effect::Type::shot, attack.id.owner, Vec2f::of(attack.origin), attack.direction,
                  attack.weapon};
    if (style_of(attack.weapon) == Style::beam) {
        const game::Bullet beam = pellet_of(attack, 0, rules.tuning);
        const Vec2 origin = Vec2::pixels(attack.origin);
        const Vec2 end = position_at(beam, rules, beam.last);
        const auto wall = cast_ray(terrain, origin, end);
        effect.length = static_cast<float>(length((wall ? wall->point : end) - origin).round());
    }
    return effect;
}

}  // namespace shrapnel::client
