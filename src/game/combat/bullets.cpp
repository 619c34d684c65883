#include "game/combat/bullets.hpp"

#include "game/combat/attacks.hpp"
#include "game/combat/damage.hpp"

namespace shrapnel::game {
namespace {

// Moves one pellet through one tick. The function for each style returns whether the pellet flies on.
class Flight {
public:
    Flight(World& world, const Rules& rules, const WorldIndex& index, Bullet& bullet)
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
            case Style::rocket: return as_rocket();
            case Style::blast: landed_ = explode(world_, rules_, index_, bullet_, from_);
        }
        return false;
    }

    // Whether it has hit a fighter in this tick.
    bool landed() const { return landed_; }

private:
    struct Contact {
        Fixed along;
        ActorId victim{};

        auto operator<=>(const Contact&) const = default;
    };

    bool as_bullet() {
        const auto wall = stop_at_wall();
        for (auto contact = next_contact(); contact; contact = next_contact(contact)) {
            hit(contact->victim, approach(from_, to_, contact->along),
                heading_at(bullet_, rules_, world_.tick));
            if (bullet_.pierced >= traits_of(bullet_.attack).pierces) return false;
            ++bullet_.pierced;
        }
        if (wall) hit_wall(*wall);
        return !wall;
    }

    bool as_beam() {
        const auto wall = stop_at_wall();
        each_target(world_, rules_, index_, bullet_, swept(), [&](Target target) {
            target.before = target.position;
            if (const auto along = touch(from_, to_, Fixed::pixels(weapon_.radius), target)) {
                hit(target.id, approach(from_, to_, *along), bullet_.direction);
            }
        });
        if (wall) hit_wall(*wall);
        return !wall;
    }

    bool as_grenade() {
        const auto obstacle = cast_ray(terrain_for_shots(world_, rules_), from_, to_);
        const bool on_prop = obstacle && !rules_.map->solid(obstacle->tile);
        const bool goes_off = on_prop || next_contact() || world_.tick == bullet_.last;
        if (goes_off) landed_ = explode(world_, rules_, index_, bullet_, to_);
        return !goes_off;
    }

    // It goes off a little before a wall, which would otherwise shelter everything from the blast.
    bool as_rocket() {
        const auto wall = stop_at_wall();
        const auto contact = next_contact();
        if (!wall && !contact && world_.tick < bullet_.last) return true;
        const Vec2 end = contact ? approach(from_, to_, contact->along) : to_;
        landed_ = explode(world_, rules_, index_, bullet_, end - polar(bullet_.direction, 3_px));
        return false;
    }

    bool as_swing() {
        if (world_.tick != bullet_.first) return true;
        const auto reaches = [&](Vec2 place, Fixed radius) {
            return in_swing(weapon_, from_, bullet_.direction, place, radius) &&
                   !cast_ray({*rules_.map}, from_, place);
        };
        each_target(world_, rules_, index_, bullet_, swept(), [&](const Target& target) {
            if (!reaches(target.position, target.radius)) return;
            hit(target.id, target.position, angle_of(target.position - from_));
        });
        each_map_object(*rules_.map, swept(), [&](Point tile) {
            if (reaches(Vec2::pixels(tile_centre(tile)), 8_px))
                strike_prop(world_, rules_, bullet_, tile, bullet_.damage);
        });
        return true;
    }

    void hit(ActorId victim, Vec2 where, Angle direction) {
        landed_ = true;
        strike(world_, rules_, bullet_, victim, where, direction, bullet_.damage);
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
        world_.events.push(world_.tick,
                           HitWall{wall.point.round(), heading_at(bullet_, rules_, world_.tick)});
        strike_prop(world_, rules_, bullet_, wall.tile, bullet_.damage);
    }

    // The nearest fighter on this tick's path that lies beyond `after`. A bullet that has pierced somebody
    // ignores whoever it is inside of already, so it needs no list of those that it has hit.
    std::optional<Contact> next_contact(std::optional<Contact> after = {}) const {
        const Fixed radius = Fixed::pixels(weapon_.radius);
        std::optional<Contact> next;
        each_target(world_, rules_, index_, bullet_, swept(), [&](const Target& target) {
            if (has_pierced_ && within(from_ - target.before, radius + target.radius)) return;
            const auto along = touch(from_, to_, radius, target);
            if (!along) return;
            const Contact contact{*along, target.id};
            if (after < contact && (!next || contact < *next)) next = contact;
        });
        return next;
    }

    World& world_;
    const Rules& rules_;
    const WorldIndex& index_;
    Bullet& bullet_;
    const WeaponTuning& weapon_;
    Vec2 from_;
    Vec2 to_;
    bool has_pierced_ = bullet_.pierced > 0;  // Before this tick.
    bool landed_ = false;
};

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

void fly_bullets(World& world, const Rules& rules, const WorldIndex& index) {
    world.entities.each<Bullet>([&](EntityId entity, Bullet& bullet) {
        if (world.tick < bullet.first) return;
        const bool counts = is_carried(bullet.attack.weapon) && bullet.pierced == 0;
        Flight flight{world, rules, index, bullet};
        const bool flies_on = flight.fly();
        if (counts && flight.landed())
            add_to_count(world.entities.get<Stats>(world.entity_of(bullet.attack.id.owner)).hits, 1);
        if (!flies_on || world.tick >= bullet.last) world.entities.destroy(entity);
    });
}

}  // namespace shrapnel::game
