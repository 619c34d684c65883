#include "game/combat/bullets.hpp"

#include "engine/state/bounded_list.hpp"
#include "game/combat/attacks.hpp"
#include "game/combat/damage.hpp"

namespace shrapnel::game {
namespace {

// Moves one pellet through one tick. The function for each style returns whether the pellet flies on.
class Flight {
public:
    Flight(World& world, const Rules& rules, const WorldIndex& index, const Bullet& bullet)
        : world_{world},
          rules_{rules},
          index_{index},
          bullet_{bullet},
          weapon_{rules.tuning.of(bullet.attack.weapon)},
          from_{position_at(bullet, rules, world.tick - 1)},
          to_{position_at(bullet, rules, world.tick)} {}

    bool fly() {
        switch (style_of(bullet_.attack.weapon)) {
            case Style::bullet: return as_bullet();
            case Style::beam: return as_beam();
            case Style::grenade: return as_grenade();
            case Style::swing: return as_swing();
            case Style::blast: explode(world_, rules_, index_, bullet_, from_);
        }
        return false;
    }

private:
    struct Contact {
        ActorId victim{};
        Vec2 where;
    };

    bool as_bullet() {
        const auto wall = stop_at_wall();
        if (const auto contact = first_contact()) {
            strike(world_, rules_, bullet_, contact->victim, contact->where, bullet_.direction,
                   bullet_.damage);
            return false;
        }
        if (wall) hit_wall(*wall);
        return !wall;
    }

    bool as_beam() {
        const auto wall = stop_at_wall();
        each_target(world_, rules_, index_, bullet_, swept(), [&](Target target) {
            target.before = target.position;
            if (const auto along = touch(from_, to_, Fixed::pixels(weapon_.radius), target)) {
                strike(world_, rules_, bullet_, target.id, approach(from_, to_, *along), bullet_.direction,
                       bullet_.damage);
            }
        });
        if (wall) hit_wall(*wall);
        return !wall;
    }

    bool as_grenade() {
        const auto obstacle = cast_ray(terrain_for_shots(world_, rules_), from_, to_);
        const bool on_prop = obstacle && !rules_.map->solid(obstacle->tile);
        const bool goes_off = on_prop || first_contact() || world_.tick == bullet_.last;
        if (goes_off) explode(world_, rules_, index_, bullet_, to_);
        return !goes_off;
    }

    bool as_swing() {
        if (world_.tick != bullet_.first) return true;
        const auto reaches = [&](Vec2 place, Fixed radius) {
            return in_swing(weapon_, from_, bullet_.direction, place, radius) &&
                   !cast_ray({*rules_.map}, from_, place);
        };
        each_target(world_, rules_, index_, bullet_, swept(), [&](const Target& target) {
            if (!reaches(target.position, target.radius)) return;
            strike(world_, rules_, bullet_, target.id, target.position, angle_of(target.position - from_),
                   bullet_.damage);
        });
        each_map_object(*rules_.map, swept(), [&](Point tile) {
            if (reaches(Vec2::pixels(tile_centre(tile)), 8_px))
                strike_prop(world_, rules_, bullet_, tile, bullet_.damage);
        });
        return true;
    }

    Box swept() const {
        const bool swings = style_of(bullet_.attack.weapon) == Style::swing;
        return Box::at(from_.round())
            .with(Box::at(to_.round()))
            .grown((swings ? weapon_.reach : weapon_.radius) + 1);
    }

    std::optional<RayHit> stop_at_wall() {
        const auto wall = cast_ray(terrain_for_shots(world_, rules_), from_, to_);
        if (wall) to_ = wall->point;
        return wall;
    }

    void hit_wall(const RayHit& wall) {
        world_.events.push(world_.tick, HitWall{wall.point.round(), bullet_.direction});
        strike_prop(world_, rules_, bullet_, wall.tile, bullet_.damage);
    }

    std::optional<Contact> first_contact() const {
        std::optional<std::pair<Fixed, ActorId>> first;
        each_target(world_, rules_, index_, bullet_, swept(), [&](const Target& target) {
            const auto along = touch(from_, to_, Fixed::pixels(weapon_.radius), target);
            if (along && (!first || std::pair{*along, target.id} < *first)) first = {*along, target.id};
        });
        if (!first) return std::nullopt;
        return Contact{first->second, approach(from_, to_, first->first)};
    }

    World& world_;
    const Rules& rules_;
    const WorldIndex& index_;
    const Bullet& bullet_;
    const WeaponTuning& weapon_;
    Vec2 from_;
    Vec2 to_;
};

void deflect_with(World& world, const Rules& rules, const SpatialIndex& bullets, const Bullet swing) {
    const ActorId owner = swing.attack.id.owner;
    const Vec2 hand = world.find<Body>(owner)->position;
    BoundedList<Point, max_pellets> caught;
    bullets.each(
        hand, Fixed::pixels(rules.tuning.of(swing.attack.weapon).reach) + 4_px, [&](EntityId entity) {
            if (!world.entities.alive(entity) || caught.size() == max_pellets) return;
            const Bullet& bullet = world.entities.get<Bullet>(entity);
            if (bullet.attack.id.owner == owner || are_friends(bullet.team, swing.team)) return;
            const Vec2 place = position_at(bullet, rules, world.tick - 1);
            if (!in_swing(rules.tuning.of(swing.attack.weapon), hand, swing.direction, place, 4_px) ||
                cast_ray({*rules.map}, hand, place))
                return;
            caught.push_back(place.round());
            world.events.push(world.tick, Hit{bullet.attack.id, bullet.pellet, std::nullopt, place.round()});
            world.entities.destroy(entity);
        });
    std::uint8_t serial = 0;
    for (const Point place : caught) {
        launch(world, rules, {{world.tick, owner, ++serial}, Weapon::ricochet, place, swing.direction},
               *world.find<Actor>(owner));
    }
}

}  // namespace

std::optional<Fixed> touch(Vec2 from, Vec2 to, Fixed radius, const Target& target) {
    const Fixed reach = radius + target.radius;
    const Vec2 start = from - target.before;
    const Vec2 way = to - target.position - start;
    if (!within(start, abs(way.x) + abs(way.y) + reach)) return std::nullopt;
    const Fixed size = std::max(length(way), Fixed{1});
    const std::int64_t along = std::clamp<std::int64_t>(-dot(start, way) / size.raw, 0, size.raw);
    if (!within(start + way.scaled(along, size.raw), reach)) return std::nullopt;
    return Fixed{static_cast<std::int32_t>(along)};
}

void deflect_bullets(World& world, const Rules& rules, WorldIndex& index) {
    std::vector<EntityId>& swings = index.new_entity_list();
    world.entities.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
        if (style_of(bullet.attack.weapon) == Style::swing) swings.push_back(entity);
    });
    if (swings.empty()) return;
    SpatialIndex& bullets = index.new_bullet_index();
    world.entities.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
        if (style_of(bullet.attack.weapon) == Style::bullet && bullet.first <= world.tick)
            bullets.add(entity, position_at(bullet, rules, world.tick - 1));
    });
    bullets.index();
    for (const EntityId swing : swings)
        deflect_with(world, rules, bullets, world.entities.get<Bullet>(swing));
}

void fly_bullets(World& world, const Rules& rules, const WorldIndex& index) {
    world.entities.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
        if (world.tick < bullet.first) return;
        if (!Flight{world, rules, index, bullet}.fly() || world.tick >= bullet.last)
            world.entities.destroy(entity);
    });
}

}  // namespace shrapnel::game
