#include "game/shooting.hpp"

namespace shrapnel::game {
namespace {

struct Contact {
    ActorId victim{};
    Fixed distance;  // Along the bullet's way in this tick.
};

// How far along the way from `from` to `to` it comes closest to the target, if within `reach`. It works
// relative to the target, so that both are moving as they were on the screen.
std::optional<Fixed> touch(Vec2 from, Vec2 to, const Target& target, Fixed reach) {
    const Vec2 start = from - target.before;
    const Vec2 way = to - target.position - start;
    if (!within(start, abs(way.x) + abs(way.y) + reach)) return std::nullopt;
    const Fixed size = std::max(length(way), Fixed{1});
    const std::int64_t along = std::clamp<std::int64_t>(-dot(start, way) / size.raw, 0, size.raw);
    if (!within(start + way.scaled(along, size.raw), reach)) return std::nullopt;
    return Fixed{static_cast<std::int32_t>(along)};
}

// Those whom `shooter` can hit: as their screen showed them, or else as they are.
template <typename Visit>
void each_target(const World& world, ActorId shooter, const Visit& visit) {
    if (const auto& view = world.entities.get<Usercmd>(world.entity_of(shooter)).view) {
        world.history.each(*view, [&](const Target& target) {
            // Somebody who has died since is no longer in the way.
            const auto* health = world.entities.find<Health>(world.entity_of(target.id));
            if (!health || (health->alive() && health->life == target.life)) visit(target);
        });
        return;
    }
    world.entities.each<Actor, Body, Health>(
        [&](EntityId, Actor actor, const Body& body, const Health& health) {
            if (health.alive())
                visit(Target{actor.id, health.life, body.position - body.velocity, body.position});
        });
}

std::optional<Contact> first_contact(const World& world, ActorId shooter, Vec2 from, Vec2 to, Fixed reach) {
    std::optional<Contact> first;
    each_target(world, shooter, [&](const Target& target) {
        const auto distance = target.id == shooter ? std::nullopt : touch(from, to, target, reach);
        if (distance && (!first || *distance < first->distance)) first = {target.id, *distance};
    });
    return first;
}

void hurt(World& world, ActorId attacker, ActorId victim, std::int32_t damage) {
    const EntityId entity = world.entity_of(victim);
    auto* health = world.entities.find<Health>(entity);
    if (!health || health->shield > 0 || world.round.over) return;
    health->points = std::max(health->points - damage, 0);
    if (health->alive()) return;
    world.entities.get<Body>(entity).velocity = {};
    world.events.push(world.tick, Killed{attacker, victim});
}

// True while it flies on.
bool fly(World& world, const Rules& rules, const Bullet& bullet) {
    const WeaponTuning& weapon = rules.tuning.pistol;
    const Vec2 from = bullet_position(bullet, weapon, world.tick - 1);
    const Vec2 unhindered = bullet_position(bullet, weapon, world.tick);
    const auto wall = cast_ray(*rules.map, from, unhindered);
    const Vec2 to = wall.value_or(unhindered);
    const Fixed reach = Fixed::pixels(rules.tuning.player.radius + weapon.radius);

    if (const auto contact = first_contact(world, bullet.id.owner, from, to, reach)) {
        world.events.push(world.tick,
                          Hit{bullet.id, contact->victim, approach(from, to, contact->distance).round()});
        hurt(world, bullet.id.owner, contact->victim, weapon.damage);
        return false;
    }
    if (wall) world.events.push(world.tick, HitWall{wall->round(), bullet.direction});
    return !wall && world.tick - bullet.id.fired + 1 < ticks_of_ms(weapon.flight_ms);
}

}  // namespace

Vec2 bullet_position(const Bullet& bullet, const WeaponTuning& weapon, Tick tick) {
    const auto flown = static_cast<std::int32_t>(tick - bullet.id.fired + 1);
    return Vec2::pixels(bullet.origin) + polar(bullet.direction, per_tick(weapon.speed)) * flown;
}

void fire_guns(World& world, const Rules& rules) {
    world.entities.each<Gun, Actor, Usercmd, Body, Health>(
        [&](EntityId, Gun& gun, Actor actor, const Usercmd& usercmd, const Body& body, Health& health) {
            if (gun.cooldown > 0) --gun.cooldown;
            if (health.shield > 0) --health.shield;
            if (!usercmd.controls.fire || gun.cooldown > 0 || !health.alive()) return;
            gun.cooldown = ticks_of_ms(rules.tuning.pistol.interval_ms);
            health.shield = 0;
            // From the centre and not the muzzle, which may be on the far side of a corner.
            const Bullet bullet{{actor.id, world.tick}, body.position.round(), usercmd.controls.aim};
            world.entities.create(bullet);
            world.events.push(world.tick, Fired{bullet});
        });
}

void fly_bullets(World& world, const Rules& rules) {
    world.entities.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
        if (!fly(world, rules, bullet)) world.entities.destroy(entity);
    });
}

void record_history(World& world) {
    if (!world.tick.ends_frame()) return;
    std::vector<PastActor>& actors = world.history.record(world.tick);
    for (const EntityId entity : world.actors) {
        const auto* health = world.entities.find<Health>(entity);
        if (!health || !health->alive()) continue;
        actors.push_back({world.entities.get<Actor>(entity).id, health->life,
                          world.entities.get<Body>(entity).position.round()});
    }
}

}  // namespace shrapnel::game
