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

// Twins leave to the right and to the left of the pellet that they copy, by turns.
std::int32_t twin_offset(int set) {
    constexpr std::int32_t gap = steps_of_degrees(6);
    return set % 2 == 1 ? gap * (set + 1) / 2 : -gap * set / 2;
}

// The bullet flies whole ticks up to a wall, spends one tick turning, and flies on. After its last bounce it
// keeps straight, and so meets the next wall like any other bullet. Each ray is cast over the whole rest of
// the flight, whatever `tick` is, so that all ticks agree on the path. It costs one ray for each bounce.
Vec2 bouncing_position(const Bullet& bullet, const Map& map, int bounces, Tick tick) {
    Vec2 position = Vec2::pixels(bullet.attack.origin);
    Vec2 velocity = bullet.velocity;
    auto ticks = static_cast<std::int32_t>(tick - bullet.first + 1);
    auto rest_of_flight = static_cast<std::int32_t>(bullet.last - bullet.first + 1);
    const std::int32_t speed = std::max(length(velocity).raw, 1);
    for (; bounces > 0; --bounces) {
        const auto wall = cast_ray({map}, position, position + velocity * rest_of_flight);
        if (!wall) break;
        const std::int32_t free_ticks = std::max((length(wall->point - position) - 2_px).raw, 0) / speed;
        if (ticks <= free_ticks) break;
        position = position + velocity * free_ticks;
        const Point before_wall = tile_at(approach(wall->point, position, 1_px));
        const bool side_wall = before_wall.x != wall->tile.x && map.solid({wall->tile.x, before_wall.y});
        const bool end_wall = before_wall.y != wall->tile.y && map.solid({before_wall.x, wall->tile.y});
        if (side_wall || !end_wall) velocity.x = -velocity.x;
        if (end_wall || !side_wall) velocity.y = -velocity.y;
        ticks -= free_ticks + 1;
        rest_of_flight -= free_ticks + 1;
    }
    return position + velocity * ticks;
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

Traits traits_of(const Attack& attack) {
    const Traits& own = row_of(attack.weapon).traits;
    return {.pierces = static_cast<std::uint8_t>(own.pierces + attack.traits.pierces),
            .bounces = static_cast<std::uint8_t>(own.bounces + attack.traits.bounces),
            .twins = static_cast<std::uint8_t>(own.twins + attack.traits.twins)};
}

int pellet_count(const Attack& attack, const Tuning& tuning) {
    return std::min(tuning.of(attack.weapon).pellets * (1 + traits_of(attack).twins), max_pellets);
}

Bullet pellet_of(const Attack& attack, int pellet, const Tuning& tuning) {
    const WeaponTuning& weapon = tuning.of(attack.weapon);
    const std::int32_t scatter = steps_of_degrees(weapon.scatter_degrees);
    Rng chance{std::uint64_t{static_cast<std::uint16_t>(attack.id.fired.count)} << 32 |
               index_of(attack.id.owner) << 8 | pellet};
    const int original = pellet % weapon.pellets;
    const Angle direction =
        attack.direction + (fan_offset(weapon, original) + twin_offset(pellet / weapon.pellets) +
                            chance.between(-scatter, scatter));
    const Tick first = attack.id.fired + ticks_of_ms(original * weapon.pellet_ms);
    return {attack,    static_cast<std::uint8_t>(pellet),
            direction, polar(direction, per_tick(weapon.speed)),
            first,     first + (ticks_of_ms(weapon.flight_ms) - 1)};
}

Vec2 position_at(const Bullet& bullet, const Rules& rules, Tick tick) {
    tick = std::clamp(tick, bullet.first - 1, bullet.last);
    if (style_of(bullet.attack.weapon) == Style::grenade) return grenade_position(bullet, rules, tick);
    if (const int bounces = traits_of(bullet.attack).bounces; bounces > 0)
        return bouncing_position(bullet, *rules.map, bounces, tick);
    return Vec2::pixels(bullet.attack.origin) +
           bullet.velocity * static_cast<std::int32_t>(tick - bullet.first + 1);
}

// A bullet stands still for the tick in which it turns.
Angle heading_at(const Bullet& bullet, const Rules& rules, Tick tick) {
    if (traits_of(bullet.attack).bounces == 0) return bullet.direction;
    const Vec2 from = position_at(bullet, rules, tick - 1);
    const Vec2 step = position_at(bullet, rules, tick) - from;
    return angle_of(step != Vec2{} ? step : position_at(bullet, rules, tick + 1) - from);
}

void launch(World& world, const Rules& rules, const Attack& attack, const Actor& credit,
            std::int32_t damage_percent) {
    const WeaponTuning& weapon = rules.tuning.of(attack.weapon);
    const int pellets = pellet_count(attack, rules.tuning);
    for (int pellet = 0; pellet < pellets; ++pellet) {
        Bullet bullet = pellet_of(attack, pellet, rules.tuning);
        bullet.credit = credit.id;
        bullet.team = credit.team;
        bullet.damage = weapon.damage * damage_percent / 100;
        world.entities.create(bullet);
    }
    if (auto* stats =
            is_carried(attack.weapon) ? world.entities.find<Stats>(world.entity_of(credit.id)) : nullptr)
        add_to_count(stats->shots, pellets);
    world.events.push(world.tick, Fired{attack});
}

void launch_unpredicted(World& world, const Rules& rules, const Actor& player, Weapon weapon, Point origin,
                        Angle direction, std::int32_t damage_percent) {
    std::uint8_t serial = 0;
    for (const auto& [tick, fired] : world.events.since<Fired>(world.tick)) {
        if (fired.attack.id.owner == player.id) serial = std::max(serial, fired.attack.id.serial);
    }
    if (serial == max_pellets) return;
    launch(world, rules, {{world.tick, player.id, ++serial}, weapon, origin, direction}, player,
           damage_percent);
}

bool in_swing(const WeaponTuning& weapon, Vec2 origin, Angle direction, Vec2 place, Fixed radius) {
    const Vec2 offset = place - origin;
    return within(offset, Fixed::pixels(weapon.reach) + radius) &&
           (within(offset, radius) ||
            2 * std::abs(angle_of(offset) - direction) <= steps_of_degrees(weapon.fan_degrees));
}

}  // namespace shrapnel::game
