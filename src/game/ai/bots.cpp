#include "game/ai/bots.hpp"

#include <cstdlib>

#include "game/ai/paths.hpp"
#include "game/combat/attacks.hpp"
#include "game/combat/weapons.hpp"
#include "game/modes/mode.hpp"
#include "game/movement.hpp"

namespace shrapnel::game {
namespace {

constexpr int dodge_ticks = 6;

// How far a weapon can hit.
Fixed range_of(const WeaponTuning& weapon) {
    return std::min(per_tick(weapon.speed) * ticks_of_ms(weapon.flight_ms), 2000_px) +
           Fixed::pixels(weapon.reach);
}

// What the bots of one tick can look up.
struct BotSenses {
    WorldIndex& index;
    const SpatialIndex& bullets;  // Where each will be in `dodge_ticks`.
    const SpatialIndex& pickups;
};

// Decides the controls of one bot for one tick.
class Bot {
public:
    Bot(World& world, const Rules& rules, const BotSenses& senses, EntityId self, BotAi& ai)
        : world_{world},
          rules_{rules},
          senses_{senses},
          skill_{rules.tuning.of(ai.skill)},
          self_{self},
          actor_{world.entities.get<Actor>(self)},
          arsenal_{world.entities.get<Arsenal>(self)},
          ai_{ai},
          position_{world.entities.get<Body>(self).position} {}

    Controls think(Controls controls) {
        controls = controls.released();
        if (world_.tick >= ai_.next_plan || (ai_.enemy && !enemy())) plan(controls);
        walk(controls);
        dodge(controls);

        const Body* target = ai_.in_sight ? enemy() : nullptr;
        const Angle wanted = target ? angle_of(ahead_of(*target) - position_) + ai_.aim_error
                                    : angle_of(ai_.waypoint - position_);
        const std::int32_t turn = steps_of_degrees(skill_.turn_degrees_per_second) / ticks_per_second;
        controls.aim = controls.aim + std::clamp(wanted - controls.aim, -turn, turn);
        controls.fire = target && !world_.round.over &&
                        std::abs(wanted - controls.aim) < steps_of_degrees(10) &&
                        suits(arsenal_.held, target->position) &&
                        world_.tick - ai_.seen_since >= ticks_of_ms(skill_.reaction_ms);
        return controls;
    }

private:
    const WeaponTuning& weapon() const { return rules_.tuning.of(arsenal_.held.weapon); }
    Fixed radius() const { return rules_.tuning.radius(Kind::player); }
    Terrain ground() const { return terrain_for_bodies(world_, rules_); }

    // The keys give only eight directions, so a bot can catch on a corner that the straight way would clear.
    // Then it
    // presses both keys, and slides off.
    void walk(Controls& controls) const {
        const Vec2 way = ai_.waypoint - position_;
        if (within(way, 6_px)) return;
        steer(controls, angle_of(way));
        if (world_.entities.get<Body>(self_).velocity != Vec2{}) return;
        controls.move_x = static_cast<std::int8_t>(std::clamp(way.x.raw, -1, 1));
        controls.move_y = static_cast<std::int8_t>(std::clamp(way.y.raw, -1, 1));
    }

    // Teammates prefer different ways, and blue's are red's turned by half. Otherwise one team would get the
    // better
    // lanes of a symmetric map.
    Vec2 way_to(Vec2 goal) const {
        return next_waypoint(ground(), position_, goal, radius(),
                             index_of(actor_.id) / 2 + (actor_.team == Team::blue ? 2 : 0));
    }

    const Body* enemy() const {
        const Health* health = ai_.enemy ? world_.find<Health>(*ai_.enemy) : nullptr;
        return health && health->alive() ? world_.find<Body>(ai_.enemy.value_or(ActorId{})) : nullptr;
    }

    // Whether the target is in range of the gun, and not so near that its blast would hurt the bot.
    bool suits(const Gun& gun, Vec2 target) const {
        const WeaponTuning& tuning = rules_.tuning.of(gun.weapon);
        const bool too_near =
            ends_in_a_blast(gun.weapon) && within(target - position_, Fixed::pixels(tuning.reach) + 30_px);
        return !too_near && within(target - position_, range_of(tuning) + radius());
    }

    // The place to aim at. It leads the target by only half, because a full lead misses a player who turns,
    // and is
    // no fun for one who does not.
    Vec2 ahead_of(const Body& target) const {
        const Fixed speed = std::max(per_tick(weapon().speed), 8_px);
        return target.position +
               target.velocity.scaled(length(target.position - position_).raw, 2 * std::int64_t{speed.raw});
    }

    void plan(Controls& controls) {
        ai_.next_plan = world_.tick + world_.rng.between(8, 16);
        const std::int32_t error = steps_of_degrees(skill_.aim_error_degrees);
        ai_.aim_error = world_.rng.between(-error, error);
        if (world_.entities.get<Perks>(self_).may_choose)
            controls.presses.choice = static_cast<std::uint8_t>(world_.rng.between(1, 3));
        choose_enemy();

        const Body* target = enemy();
        if (target && arsenal_.spare)
            controls.presses.swap =
                worth(*arsenal_.spare, target->position) > worth(arsenal_.held, target->position);
        trade_weapon(controls);
        if (const auto place = choose_destination(target)) {
            ai_.waypoint = way_to(*place);
        } else if (target) {
            const bool charges =
                style_of(arsenal_.held.weapon) == Style::swing && !suits(arsenal_.held, target->position);
            ai_.waypoint = ai_.in_sight && !charges ? circle(target->position) : way_to(target->position);
        } else {
            ai_.waypoint = position_;
        }
    }

    int worth(const Gun& gun, Vec2 target) const {
        if (!is_loaded(rules_.tuning, gun)) return 0;
        // A weapon that is swung is drawn early, and the bot charges with it.
        const bool charges = style_of(gun.weapon) == Style::swing && within(target - position_, 200_px);
        if (!charges && !suits(gun, target)) return 1;
        return gun.weapon == Weapon::pistol ? 2 : 2 + rank(gun);
    }

    // Outside the campaign, the weapons that lie on a map are meant to be equally good.
    int rank(const Gun& gun) const {
        if (!is_loaded(rules_.tuning, gun)) return -1;
        const int tier = row_of(gun.weapon).tier;
        return world_.round.progress.run ? tier : std::min(tier, 1);
    }

    // Standing on a weapon that it wants, the bot gives up the worse of its two.
    void trade_weapon(Controls& controls) const {
        if (!arsenal_.spare) return;
        const Fixed reach = Fixed::pixels(rules_.tuning.map_objects.pickup_reach);
        senses_.pickups.each(position_, reach, [&](EntityId pickup) {
            if (world_.entities.get<Actor>(pickup).kind != Kind::weapon || !wants(pickup) ||
                !within(world_.entities.get<Body>(pickup).position - position_, reach))
                return;
            controls.presses.swap = rank(arsenal_.spare.value_or(Gun{})) < rank(arsenal_.held);
            controls.presses.use = true;
        });
    }

    // Chooses the nearest enemy in sight, or else the nearest of all.
    void choose_enemy() {
        std::pair<bool, std::int64_t> best{true, INT64_MAX};
        ai_.enemy.reset();
        const auto consider = [&](EntityId entity, const Actor& other, const Body& body) {
            if (entity == self_ || are_friends(actor_.team, other.team)) return;
            const Vec2 offset = body.position - position_;
            if (!best.first && dot(offset, offset) >= best.second) return;
            const bool seen = within(offset, Fixed::pixels(skill_.sight)) &&
                              !cast_ray(terrain_for_shots(world_, rules_), position_, body.position);
            const std::pair rank{!seen, dot(offset, offset)};
            if (rank >= best) return;
            best = rank;
            ai_.enemy = other.id;
        };
        const Fixed across = Fixed::pixels(std::max(rules_.map->size.x, rules_.map->size.y) * tile_pixels);
        for (Fixed reach = Fixed::pixels(skill_.sight);; reach = reach * 3) {
            senses_.index.each_fighter_near(position_, reach, consider);
            if (reach > across || best.second <= std::int64_t{reach.raw} * reach.raw) break;
        }
        const bool in_sight = !best.first;
        if (in_sight && !ai_.in_sight) ai_.seen_since = world_.tick;
        ai_.in_sight = in_sight;
    }

    bool wants(EntityId entity) const {
        const Kind pickup = world_.entities.get<Actor>(entity).kind;
        const Gun offered{world_.entities.get<Pickup>(entity).weapon, 1};
        const auto low = [&](const Gun& gun) { return 2 * gun.ammo < rules_.tuning.of(gun.weapon).ammo; };
        if (pickup == Kind::health)
            return 3 * world_.entities.get<Health>(self_).points < 2 * actor_.full_health;
        if (pickup == Kind::ammo) return low(arsenal_.held) || (arsenal_.spare && low(*arsenal_.spare));
        if (pickup == Kind::chest) return true;
        if (offered.weapon == arsenal_.held.weapon) return low(arsenal_.held);
        if (!arsenal_.spare) return true;
        if (offered.weapon == arsenal_.spare->weapon) return low(*arsenal_.spare);
        return rank(offered) > std::min(rank(arsenal_.held), rank(*arsenal_.spare));
    }

    // In this order: an urgent goal of the mode, a friend to revive, a pickup, and any other goal. With
    // nothing, the
    // bot goes for its enemy, as it always does when that is close.
    std::optional<Vec2> choose_destination(const Body* target) {
        const auto goal =
            rules_.mode ? rules_.mode->bot_goal(world_, rules_, senses_.index, self_) : std::nullopt;
        if (goal && goal->urgent) return goal->place;
        if (target && ai_.in_sight && within(target->position - position_, 80_px)) return std::nullopt;
        std::optional<Vec2> nearest;
        world_.entities.each<Downed, Body>([&](EntityId, Downed, const Body& body) {
            if (within(body.position - position_, nearest ? length(*nearest - position_) : 1200_px))
                nearest = body.position;
        });
        if (!goal || ai_.in_sight || !still_wants_pickup()) ai_.pickup = nearest_pickup(goal.has_value());
        if (!nearest && ai_.pickup) nearest = world_.find<Body>(*ai_.pickup)->position;
        return nearest || !goal || ai_.in_sight ? nearest : goal->place;
    }

    bool still_wants_pickup() const {
        const EntityId pickup = ai_.pickup ? world_.entity_of(*ai_.pickup) : EntityId{};
        return world_.entities.find<Pickup>(pickup) && world_.entities.get<Health>(pickup).alive() &&
               wants(pickup);
    }

    // A bot that has a goal turns aside only for what lies in a straight line, and then keeps to that, or it
    // might waver between two ways. One that has only a pistol goes farther for a weapon than for anything
    // else.
    std::optional<ActorId> nearest_pickup(bool has_goal) const {
        const bool unarmed = rank(arsenal_.held) < 1 && (!arsenal_.spare || rank(*arsenal_.spare) < 1);
        const Fixed usual = ai_.in_sight ? 140_px : 360_px;
        const Fixed for_a_weapon = unarmed && !has_goal ? 700_px : usual;
        std::optional<ActorId> nearest;
        Fixed distance = for_a_weapon;
        senses_.pickups.each(position_, for_a_weapon, [&](EntityId pickup) {
            const auto& actor = world_.entities.get<Actor>(pickup);
            const Vec2 place = world_.entities.get<Body>(pickup).position;
            if (!within(place - position_,
                        actor.kind == Kind::weapon ? distance : std::min(distance, usual)) ||
                !wants(pickup) || (has_goal && !can_walk(ground(), position_, place, radius())))
                return;
            nearest = actor.id;
            distance = length(place - position_);
        });
        return nearest;
    }

    // The next waypoint for circling the enemy, drifting in or out to the preferred distance.
    Vec2 circle(Vec2 centre) {
        const bool too_near = within(
            centre - position_, std::min(Fixed::pixels(skill_.distance), range_of(weapon()).scaled(1, 2)));
        const auto place = [&] {
            const std::int32_t turn = steps_of_degrees(too_near ? 125 : 50);
            return position_ + polar(angle_of(centre - position_) + (ai_.clockwise ? -turn : turn), 56_px);
        };
        if (world_.rng.one_in(4) || !can_walk(ground(), position_, place(), radius()))
            ai_.clockwise = !ai_.clockwise;
        return place();
    }

    // Rolls sideways out of the path of a bullet that would hit in a few ticks.
    void dodge(Controls& controls) {
        if (world_.entities.get<Roll>(self_) != Roll{} || world_.rng.between(1, 100) > skill_.dodge_percent)
            return;
        constexpr Fixed widest_danger = 280_px;
        senses_.bullets.each(position_, widest_danger, [&](EntityId entity) {
            const Bullet& bullet = world_.entities.get<Bullet>(entity);
            if (bullet.attack.id.owner == actor_.id || are_friends(bullet.team, actor_.team)) return;
            const Fixed danger =
                radius() + 8_px + Fixed::pixels(rules_.tuning.of(bullet.attack.weapon).reach);
            if (!within(position_at(bullet, rules_, world_.tick + dodge_ticks) - position_, danger)) return;
            controls.presses.roll = true;
            steer(controls, bullet.direction + (ai_.clockwise ? Angle::turn / 4 : -Angle::turn / 4));
        });
    }

    World& world_;
    const Rules& rules_;
    const BotSenses& senses_;
    const BotTuning& skill_;
    EntityId self_;
    const Actor& actor_;
    const Arsenal& arsenal_;
    BotAi& ai_;
    Vec2 position_;
};

}  // namespace

void drive_bots(World& world, const Rules& rules, WorldIndex& index) {
    if (world.entities.count<BotAi>() == 0) return;
    SpatialIndex& bullets = index.new_bullet_index();
    world.entities.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
        if (bullet.first <= world.tick + dodge_ticks)
            bullets.add(entity, position_at(bullet, rules, world.tick + dodge_ticks));
    });
    bullets.index();
    SpatialIndex& pickups = index.new_pickup_index();
    world.entities.each<Pickup, Body, Health>(
        [&](EntityId entity, Pickup, const Body& body, const Health& stock) {
            if (stock.alive()) pickups.add(entity, body.position);
        });
    pickups.index();
    const BotSenses senses{.index = index, .bullets = bullets, .pickups = pickups};

    world.entities.each<BotAi, Usercmd, Health>(
        [&](EntityId entity, BotAi& ai, Usercmd& usercmd, const Health& health) {
            if (health.alive() || world.entities.get<Perks>(entity).fights_when_down) {
                usercmd.controls = Bot{world, rules, senses, entity, ai}.think(usercmd.controls);
            } else {
                usercmd.controls = usercmd.controls.released();
                ai = {ai.skill};
            }
        });
}

}  // namespace shrapnel::game
