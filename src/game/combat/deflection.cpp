#include "game/combat/deflection.hpp"

#include "engine/state/bounded_list.hpp"
#include "game/combat/attacks.hpp"
#include "game/perks.hpp"

namespace shrapnel::game {
namespace {

struct Deflector {
    ActorId owner{};
    Team team{};
    WeaponTuning arc;  // Only its reach and its fan matter.
    // Where a swing sends bullets. A roll sends each one back the way that it came.
    std::optional<Angle> direction;
};

// `source` is a swing, or a rolling player.
Deflector deflector_of(const World& world, const Tuning& tuning, EntityId source) {
    if (const auto* swing = world.entities.find<Bullet>(source))
        return {swing->attack.id.owner, swing->team, tuning.of(swing->attack.weapon), swing->direction};
    const auto& player = world.entities.get<Actor>(source);
    const std::int32_t reach =
        tuning.player.radius + amount(tuning, world.entities.get<Perks>(source), Perk::mirror_roll);
    return {player.id, player.team, {.fan_degrees = 360, .reach = reach}, std::nullopt};
}

void deflect_with(World& world, const Rules& rules, const SpatialIndex& bullets, const Deflector& deflector) {
    struct Caught {
        Point place;
        Angle onward;
    };
    const Vec2 hand = world.find<Body>(deflector.owner)->position;
    BoundedList<Caught, max_pellets> caught;
    bullets.each(hand, Fixed::pixels(deflector.arc.reach) + 4_px, [&](EntityId entity) {
        if (!world.entities.alive(entity) || caught.size() == max_pellets) return;
        const Bullet& bullet = world.entities.get<Bullet>(entity);
        if (bullet.attack.id.owner == deflector.owner || are_friends(bullet.team, deflector.team)) return;
        const Vec2 place = position_at(bullet, rules, world.tick - 1);
        if (!in_swing(deflector.arc, hand, deflector.direction.value_or(Angle{}), place, 4_px) ||
            cast_ray({*rules.map}, hand, place))
            return;
        caught.push_back({place.round(), deflector.direction.value_or(bullet.direction + Angle::turn / 2)});
        world.events.push(world.tick, Hit{bullet.attack.id, bullet.pellet, std::nullopt, place.round()});
        world.entities.destroy(entity);
    });
    for (const auto& [place, onward] : caught)
        launch_unpredicted(world, rules, *world.find<Actor>(deflector.owner), Weapon::ricochet, place,
                           onward);
}

}  // namespace

void deflect_bullets(World& world, const Rules& rules, WorldIndex& index) {
    std::vector<EntityId>& sources = index.new_entity_list();
    world.entities.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
        if (style_of(bullet.attack.weapon) == Style::swing) sources.push_back(entity);
    });
    if (world.round.progress.run) {
        world.entities.each<Roll, Perks>([&](EntityId player, const Roll& roll, const Perks& perks) {
            if (roll.left > 0 && perks.level(Perk::mirror_roll) > 0) sources.push_back(player);
        });
    }
    if (sources.empty()) return;

    SpatialIndex& bullets = index.new_bullet_index();
    world.entities.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
        if (style_of(bullet.attack.weapon) == Style::bullet && bullet.first <= world.tick)
            bullets.add(entity, position_at(bullet, rules, world.tick - 1));
    });
    bullets.index();
    for (const EntityId source : sources)
        deflect_with(world, rules, bullets, deflector_of(world, rules.tuning, source));
}

}  // namespace shrapnel::game
