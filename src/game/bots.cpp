#include "game/bots.hpp"

#include <cstdlib>

#include "game/movement.hpp"
#include "game/paths.hpp"

namespace shrapnel::game {
namespace {

constexpr std::int32_t steps_of_degrees(std::int32_t degrees) {
    return degrees * Angle::turn / 360;
}

// One bot in one tick.
class Bot {
public:
    Bot(World& world, const Rules& rules, EntityId self, Brain& brain)
        : world_{world},
          map_{*rules.map},
          tuning_{rules.tuning},
          self_{self},
          brain_{brain},
          position_{world.entities.get<Body>(self).position} {}

    Controls think(Controls controls) {
        if (world_.tick >= brain_.next_plan || (brain_.enemy && !enemy())) plan();
        controls = controls.released();
        if (!within(brain_.waypoint - position_, 6_px))
            steer(controls, angle_of(brain_.waypoint - position_));

        const Body* target = brain_.in_sight ? enemy() : nullptr;
        const Angle wanted = target ? angle_of(ahead_of(*target) - position_) + brain_.aim_error
                                    : angle_of(brain_.waypoint - position_);
        const std::int32_t turn = steps_of_degrees(tuning_.bot.turn_degrees_per_second) / ticks_per_second;
        controls.aim = controls.aim + std::clamp(wanted - controls.aim, -turn, turn);
        controls.fire = target && !world_.round.over &&
                        std::abs(wanted - controls.aim) < steps_of_degrees(10) &&
                        world_.tick - brain_.seen_since >= ticks_of_ms(tuning_.bot.reaction_ms);
        return controls;
    }

private:
    const Body* enemy() const {
        const EntityId entity = brain_.enemy ? world_.entity_of(*brain_.enemy) : EntityId{};
        const auto* health = world_.entities.find<Health>(entity);
        return health && health->alive() ? &world_.entities.get<Body>(entity) : nullptr;
    }

    bool sees(Vec2 place) const {
        return within(place - position_, Fixed::pixels(tuning_.bot.sight)) &&
               !cast_ray(map_, position_, place);
    }

    // It leads by half: a full lead misses whoever turns, and is no fun against whoever does not.
    Vec2 ahead_of(const Body& target) const {
        const Fixed distance = length(target.position - position_);
        return target.position +
               target.velocity.scaled(distance.raw, 2 * std::int64_t{per_tick(tuning_.pistol.speed).raw});
    }

    // The nearest in sight, or else the nearest of all.
    void choose_enemy() {
        std::optional<std::pair<bool, std::int64_t>> best;
        brain_.enemy.reset();
        world_.entities.each<Actor, Body, Health>(
            [&](EntityId entity, Actor actor, const Body& body, const Health& health) {
                if (entity == self_ || !health.alive()) return;
                const Vec2 offset = body.position - position_;
                const std::pair rank{!sees(body.position), dot(offset, offset)};
                if (best && rank >= *best) return;
                best = rank;
                brain_.enemy = actor.id;
            });
        const bool in_sight = best && !best->first;
        if (in_sight && !brain_.in_sight) brain_.seen_since = world_.tick;
        brain_.in_sight = in_sight;
    }

    // Sideways round the enemy, drifting in or out to its favourite distance.
    Vec2 circle(Vec2 centre) {
        const bool too_near = within(centre - position_, Fixed::pixels(tuning_.bot.distance));
        const auto place = [&] {
            const std::int32_t turn = steps_of_degrees(too_near ? 115 : 55);
            return position_ + polar(angle_of(centre - position_) + (brain_.clockwise ? -turn : turn), 56_px);
        };
        if (world_.rng.one_in(4) || !can_walk(map_, position_, place(), radius()))
            brain_.clockwise = !brain_.clockwise;
        return place();
    }

    void plan() {
        brain_.next_plan = world_.tick + world_.rng.between(8, 16);
        const std::int32_t error = steps_of_degrees(tuning_.bot.aim_error_degrees);
        brain_.aim_error = world_.rng.between(-error, error);
        choose_enemy();
        const Body* target = enemy();
        if (!target) {
            brain_.waypoint = position_;
        } else if (brain_.in_sight) {
            brain_.waypoint = circle(target->position);
        } else {
            brain_.waypoint = next_waypoint(map_, position_, target->position, radius());
        }
    }

    Fixed radius() const { return Fixed::pixels(tuning_.player.radius); }

    World& world_;
    const Map& map_;
    const Tuning& tuning_;
    EntityId self_;
    Brain& brain_;
    Vec2 position_;
};

}  // namespace

void drive_bots(World& world, const Rules& rules) {
    world.entities.each<Brain, Usercmd, Health>(
        [&](EntityId entity, Brain& brain, Usercmd& usercmd, const Health& health) {
            if (health.alive()) {
                usercmd.controls = Bot{world, rules, entity, brain}.think(usercmd.controls);
            } else {
                usercmd.controls = usercmd.controls.released();
                brain = {};
            }
        });
}

}  // namespace shrapnel::game
