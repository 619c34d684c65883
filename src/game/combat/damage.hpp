// Whom an attack can hit, and what a hit does to them.
#pragma once

#include "game/world_index.hpp"

namespace shrapnel::game {

// Calls `visit(target)` for each fighter that `bullet` can hit. This is where lag compensation is applied: if
// the owner's usercmd for this tick has a ViewTime, the targets are where the owner's screen showed them. So
// they keep moving while the bullet flies. Bots and enemies have none, and hit targets where they are now.
// Fighters that do not touch `box` may be left out. A rolling player is never a target, and neither is the
// owner, whom only `explode` can hurt.
template <typename Visit>
void each_target(const World& world, const Rules& rules, const WorldIndex& index, const Bullet& bullet,
                 Box box, const Visit& visit) {
    box = box.grown(rules.tuning.widest_radius() + 1);
    const ActorId owner = bullet.attack.id.owner;
    const auto consider = [&](const HitboxRecord& actor, Vec2 before, Vec2 position) {
        if (actor.id != owner && !actor.rolling && rules.can_hurt(bullet.team, actor.team)) {
            visit(Target{actor.id, before, position, rules.tuning.radius(actor.kind)});
        }
    };
    if (const auto* usercmd = world.find<Usercmd>(owner); usercmd && usercmd->view) {
        // Somebody who has died since is no longer in the way. A target with no entity still counts, because
        // a predicting client has only hitboxes for the others.
        const auto unless_dead = [&](const HitboxRecord& actor, Vec2 before, Vec2 position) {
            const auto* health = world.find<Health>(actor.id);
            if (!health || (health->alive() && health->life == actor.life)) consider(actor, before, position);
        };
        world.lag_compensation.each(*usercmd->view, box, unless_dead);
        return;
    }
    const auto without_rewind = [&](EntityId entity, const Actor& actor, const Body& body) {
        const auto* roll = world.entities.find<Roll>(entity);
        consider({actor.id, actor.kind, actor.team, 0, roll && roll->left > 0, {}},
                 body.position - body.velocity, body.position);
    };
    if (bullet.team == Team::horde) {
        world.each_player(without_rewind);
    } else {
        const Point half{(box.high.x - box.low.x + 1) / 2, (box.high.y - box.low.y + 1) / 2};
        index.each_fighter_near(Vec2::pixels(box.low + half), Fixed::pixels(std::max(half.x, half.y)),
                                without_rewind);
    }
}

// Calls `visit(tile)` for each of the map's objects whose tile touches `box`.
template <typename Visit>
void each_map_object(const Map& map, const Box& box, const Visit& visit) {
    const Point first = tile_at(Vec2::pixels(box.low));
    const Point last = tile_at(Vec2::pixels(box.high));
    for (Point tile = first; tile.y <= last.y; ++tile.y) {
        for (tile.x = first.x; tile.x <= last.x; ++tile.x) {
            if (map.map_object_at(tile)) visit(tile);
        }
    }
}

// Records a Hit event, deals `damage`, and knocks the victim back in `direction`.
void strike(World& world, const Rules& rules, const Bullet& bullet, ActorId victim, Vec2 where,
            Angle direction, std::int32_t damage);
// Does nothing if no prop is on that tile.
void strike_prop(World& world, const Rules& rules, const Bullet& bullet, Point tile, std::int32_t damage);
// Damages everything around `centre`. Walls give shelter from a blast, but props do not. Returns whether it
// caught a fighter other than its owner.
bool explode(World& world, const Rules& rules, const WorldIndex& index, const Bullet& bullet, Vec2 centre);

}  // namespace shrapnel::game
