#include "game/combat/attacks.hpp"

#include <cstdlib>

namespace shrapnel::game {
namespace {

// Pellets are spread evenly from one edge of the fan to the other. A fan of a full circle or more has no
// edges, so there they are spread evenly around it.
std::int32_t fan_offset(const WeaponTuning& weapon, int pellet) {
    const std::int32_t arc = steps_of_degrees(weapon.fan_degrees);
    if (arc >= Angle::turn) return arc * pellet / weapon.pellets;
    return weapon.pellets == 1 ? 0 : arc * pellet / (weapon.pellets - 1) - arc / 2;
}

// A grenade slows to a fifth of its speed over its flight, and loses no speed when it bounces.
Vec2 grenade_position(const Bullet& bullet, const Rules& rules, Tick tick) {
    constexpr Fixed fastest = 24_px;
    const Fixed radius = std::max(Fixed::pixels(rules.tuning.of(bullet.attack.weapon).radius), 1_px);
    const std::int64_t flight = bullet.last - bullet.first + 1;
    Vec2 position = Vec2::pixels(bullet.attack.origin);
    Vec2 velocity = approach({}, bullet.velocity, fastest);
    for (std::int64_t age = 0; age <= tick - bullet.first; ++age) {
        const Vec2 wanted = velocity.scaled(5 * flight - 4 * age, 5 * flight);
        Vec2 moved = wanted;
        slide({*rules.map}, radius, position, moved);
        if (moved.x != wanted.x) velocity.x = -velocity.x;
        if (moved.y != wanted.y) velocity.y = -velocity.y;
    }
    return position;
}

}  // namespace

Bullet pellet_of(const Attack& attack, int pellet, const Tuning& tuning) {
    const WeaponTuning& weapon = tuning.of(attack.weapon);
    const std::int32_t scatter = steps_of_degrees(weapon.scatter_degrees);
    Rng chance{std::uint64_t{static_cast<std::uint16_t>(attack.id.fired.count)} << 32 |
               index_of(attack.id.owner) << 8 | pellet};
    const Angle direction =
        attack.direction + (fan_offset(weapon, pellet) + chance.between(-scatter, scatter));
    const Tick first = attack.id.fired + ticks_of_ms(pellet * weapon.pellet_ms);
    return {attack,    static_cast<std::uint8_t>(pellet),
            direction, polar(direction, per_tick(weapon.speed)),
            first,     first + (ticks_of_ms(weapon.flight_ms) - 1)};
}

Vec2 position_at(const Bullet& bullet, const Rules& rules, Tick tick) {
    tick = std::clamp(tick, bullet.first - 1, bullet.last);
    if (style_of(bullet.attack.weapon) == Style::grenade) return grenade_position(bullet, rules, tick);
    return Vec2::pixels(bullet.attack.origin) +
           bullet.velocity * static_cast<std::int32_t>(tick - bullet.first + 1);
}

void launch(World& world, const Rules& rules, const Attack& attack, const Actor& credit,
            std::int32_t damage_percent) {
    const WeaponTuning& weapon = rules.tuning.of(attack.weapon);
    for (int pellet = 0; pellet < weapon.pellets; ++pellet) {
        Bullet bullet = pellet_of(attack, pellet, rules.tuning);
        bullet.credit = credit.id;
        bullet.team = credit.team;
        bullet.damage = weapon.damage * damage_percent / 100;
        world.entities.create(bullet);
    }
    world.events.push(world.tick, Fired{attack});
}

bool in_swing(const WeaponTuning& weapon, Vec2 origin, Angle direction, Vec2 place, Fixed radius) {
    const Vec2 offset = place - origin;
    return within(offset, Fixed::pixels(weapon.reach) + radius) &&
           (within(offset, radius) ||
            2 * std::abs(angle_of(offset) - direction) <= steps_of_degrees(weapon.fan_degrees));
}

}  // namespace shrapnel::game
