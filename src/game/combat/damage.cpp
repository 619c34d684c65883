#include "game/combat/damage.hpp"

#include "game/perks.hpp"

namespace shrapnel::game {
namespace {

// The health that a player has left after a hit, with their armour and their second wind.
std::int32_t withstand(const Tuning& tuning, Perks& perks, Health& health, std::int32_t damage) {
    const std::int32_t left = health.points - damage * 100 / percent(tuning, perks, Perk::armor);
    if (left > 0 || perks.level(Perk::second_wind) == 0 || perks.winded) return left;
    perks.winded = true;
    health.shield = ticks_of_ms(tuning.player.shield_ms);
    const std::int32_t full = full_health(tuning, perks);
    return std::clamp(full * amount(tuning, perks, Perk::second_wind) / 100, 1, full);
}

void count_damage(World& world, const Bullet& bullet, const Actor& victim, std::int32_t damage) {
    auto* stats = world.entities.find<Stats>(world.entity_of(bullet.credit));
    if (stats && is_fighter(victim.kind) && victim.id != bullet.credit &&
        !are_friends(bullet.team, victim.team))
        add_to_count(stats->damage, damage);
}

void deal_damage(World& world, const Tuning& tuning, const Bullet& bullet, ActorId victim,
                 std::int32_t damage) {
    const EntityId entity = world.entity_of(victim);
    auto* health = world.entities.find<Health>(entity);
    if (!health || !health->alive() || health->shield > 0 || world.round.over) return;
    count_damage(world, bullet, world.entities.get<Actor>(entity), std::min(damage, health->points));
    auto* perks = world.entities.find<Perks>(entity);
    // The campaign's weapons and upgrades would otherwise make every slip with a blast deadly.
    if (perks && perks->fights_when_down && bullet.team != Team::horde &&
        ends_in_a_blast(bullet.attack.weapon))
        damage = std::min(damage, tuning.campaign.own_blast_damage);
    health->points =
        std::max(perks ? withstand(tuning, *perks, *health, damage) : health->points - damage, 0);
    if (health->alive()) return;
    world.entities.get<Body>(entity).velocity = {};
    if (auto* roll = world.entities.find<Roll>(entity)) *roll = {};
    world.events.push(world.tick, Killed{bullet.credit, victim, bullet.attack.weapon});
}

// Bullets and beams do not knock players back, because a player's client cannot predict a push, and each one
// causes a correction.
void push(World& world, const Rules& rules, Weapon weapon, ActorId victim, Angle direction) {
    constexpr Fixed fastest = 15_px;
    const EntityId entity = world.entity_of(victim);
    const auto* actor = world.entities.find<Actor>(entity);
    const bool heavy = style_of(weapon) != Style::bullet && style_of(weapon) != Style::beam;
    if (!actor || is_boss(actor->kind) || (is_enemy(actor->kind) && row_of(actor->kind).rooted) ||
        (actor->kind == Kind::player && !heavy))
        return;
    auto& health = world.entities.get<Health>(entity);
    if (!health.alive()) return;
    Vec2& velocity = world.entities.get<Body>(entity).velocity;
    velocity =
        approach({}, velocity + polar(direction, per_tick(rules.tuning.of(weapon).knockback)), fastest);
    health.count_push();
}

}  // namespace

void strike(World& world, const Rules& rules, const Bullet& bullet, ActorId victim, Vec2 where,
            Angle direction, std::int32_t damage) {
    world.events.push(world.tick, Hit{bullet.attack.id, bullet.pellet, victim, where.round()});
    deal_damage(world, rules.tuning, bullet, victim, damage);
    push(world, rules, bullet.attack.weapon, victim, direction);
}

void strike_prop(World& world, const Rules& rules, const Bullet& bullet, Point tile, std::int32_t damage) {
    const auto object = rules.map->map_object_at(tile);
    if (object && is_prop(rules.map->map_objects[*object].kind))
        deal_damage(world, rules.tuning, bullet, id_of_map_object(*object), damage);
}

bool explode(World& world, const Rules& rules, const WorldIndex& index, const Bullet& bullet, Vec2 centre) {
    const Fixed reach = Fixed::pixels(rules.tuning.of(bullet.attack.weapon).reach);
    const auto damage_at = [&](Vec2 place, Fixed radius) -> std::optional<std::int32_t> {
        if (!within(place - centre, reach + radius) || cast_ray({*rules.map}, centre, place))
            return std::nullopt;
        const std::int64_t whole = 2 * std::int64_t{(reach + radius).raw};
        return static_cast<std::int32_t>(bullet.damage * (whole - length(place - centre).raw) / whole);
    };
    bool caught = false;
    const auto catch_in_blast = [&](const Target& target) {
        const auto damage = damage_at(target.position, target.radius);
        if (!damage) return;
        caught = caught || target.id != bullet.attack.id.owner;
        strike(world, rules, bullet, target.id, target.position, angle_of(target.position - centre), *damage);
    };
    world.events.push(world.tick, Exploded{centre.round(), bullet.attack.weapon});
    const Box box = Box::at(centre.round()).grown(reach.round() + 1);
    each_target(world, rules, index, bullet, box, catch_in_blast);

    const ActorId owner = bullet.attack.id.owner;
    const auto* roll = world.find<Roll>(owner);
    if (const auto* body = world.find<Body>(owner); body && roll && roll->left == 0 &&
                                                    world.find<Health>(owner)->alive() &&
                                                    world.find<Perks>(owner)->level(Perk::demolition) == 0) {
        catch_in_blast({owner, {}, body->position, rules.tuning.radius(Kind::player)});
    }
    each_map_object(*rules.map, box, [&](Point tile) {
        if (const auto damage = damage_at(Vec2::pixels(tile_centre(tile)), Fixed::pixels(tile_pixels / 2)))
            strike_prop(world, rules, bullet, tile, *damage);
    });
    return caught;
}

}  // namespace shrapnel::game
