#include "game/ai/enemies.hpp"

#include "engine/state/bounded_list.hpp"
#include "game/ai/paths.hpp"
#include "game/combat/attacks.hpp"
#include "game/map_objects.hpp"

namespace shrapnel::game {
namespace {

constexpr int ticks_between_scents = 12;
// More players than co-op takes.
constexpr std::size_t max_scented = 16;
// Even the boss gets through a gap of one tile.
constexpr Fixed widest_footprint = 14_px;
constexpr Fixed grip{90};

// One enemy in one tick.
class Enemy {
public:
    Enemy(World& world, const Rules& rules, const Actor& actor, EnemyAi& mind, Body& body)
        : world_{world},
          rules_{rules},
          actor_{actor},
          tuning_{rules.tuning.of(actor.kind)},
          mind_{mind},
          body_{body} {}

    void act() {
        if (mind_.attack && world_.tick <= mind_.busy_until) {
            carry_out(*mind_.attack);
        } else if (const auto prey = nearest_player()) {
            hunt(*prey);
        } else {
            body_.velocity = approach(body_.velocity, {}, grip);
        }
        slide(terrain_for_bodies(world_, rules_), footprint(), body_.position, body_.velocity);
    }

private:
    Fixed footprint() const { return std::min(Fixed::pixels(tuning_.radius), widest_footprint); }

    // It stands rooted, so that the attack comes from where it was announced. A rusher then leaps with its
    // bite.
    void carry_out(const Attack& attack) {
        const bool struck = world_.tick >= attack.id.fired;
        body_.velocity = {};
        if (struck && attack.weapon == Weapon::bite) {
            body_.velocity =
                polar(attack.direction, std::min(per_tick(rules_.tuning.of(Weapon::bite).speed), 15_px));
        }
        if (struck && attack.weapon == Weapon::bomb) {
            world_.entities.get<Health>(world_.entity_of(actor_.id)).points = 0;
            world_.events.push(world_.tick, Killed{actor_.id, actor_.id, Weapon::bomb});
        }
    }

    std::optional<Vec2> nearest_player() const {
        std::optional<Vec2> nearest;
        world_.each_player([&](EntityId, const Actor&, const Body& player) {
            const Vec2 offset = player.position - body_.position;
            if (!nearest || dot(offset, offset) < dot(*nearest - body_.position, *nearest - body_.position))
                nearest = player.position;
        });
        return nearest;
    }

    void hunt(Vec2 prey) {
        const Vec2 offset = prey - body_.position;
        const bool in_range = within(offset, Fixed::pixels(tuning_.range)) &&
                              !cast_ray(terrain_for_shots(world_, rules_), body_.position, prey);
        mind_.facing = angle_of(offset);
        if (in_range && world_.tick >= mind_.ready_at && !world_.round.over) {
            wind_up();
            return;
        }
        Angle way = mind_.facing;
        if (in_range && tuning_.distance > 0) {
            if (world_.rng.one_in(90)) mind_.clockwise = !mind_.clockwise;
            const std::int32_t turn =
                steps_of_degrees(within(offset, Fixed::pixels(tuning_.distance)) ? 130 : 60);
            way = way + (mind_.clockwise ? -turn : turn);
        } else if (!within(offset, 96_px) ||
                   !can_walk(terrain_for_bodies(world_, rules_), body_.position, prey, footprint())) {
            const auto next = world_.flow_field.downhill(*rules_.map, tile_at(body_.position));
            if (next) way = angle_of(Vec2::pixels(tile_centre(*next)) - body_.position);
        }
        const Fixed speed = per_tick(tuning_.speed);
        body_.velocity = approach(
            body_.velocity, approach({}, polar(way, speed) + elbow_room(speed.scaled(2, 3)), speed), grip);
    }

    // Away from those that it overlaps, but never so hard that it stops advancing.
    Vec2 elbow_room(Fixed most) const {
        Vec2 away;
        world_.each_fighter_near(body_.position, 22_px, [&](EntityId, const Actor& actor, const Body& other) {
            if (is_enemy(actor.kind) && within(body_.position - other.position, 22_px))
                away = away + (body_.position - other.position);
        });
        return approach({}, away, most);
    }

    void wind_up() {
        auto weapon = static_cast<Weapon>(index_of(Weapon::bite) + enemy_index(actor_.kind));
        if (weapon == Weapon::spiral && mind_.attack && mind_.attack->weapon == Weapon::spiral)
            weapon = Weapon::fan;
        const WeaponTuning& tuning = rules_.tuning.of(weapon);
        const Attack attack{{world_.tick + ticks_of_ms(tuning_.windup_ms), actor_.id},
                            weapon,
                            body_.position.round(),
                            mind_.facing};
        launch(world_, rules_, attack, actor_);
        mind_.attack = attack;
        mind_.busy_until =
            attack.id.fired +
            ticks_of_ms(weapon == Weapon::bite ? tuning.flight_ms : tuning.pellets * tuning.pellet_ms);
        const std::int32_t interval = ticks_of_ms(tuning.interval_ms);
        mind_.ready_at = mind_.busy_until + world_.rng.between(interval * 3 / 4, interval * 5 / 4);
        body_.velocity = {};
    }

    World& world_;
    const Rules& rules_;
    const Actor& actor_;
    const EnemyTuning& tuning_;
    EnemyAi& mind_;
    Body& body_;
};

void cancel_attack(World& world, const ShotId& shot) {
    std::optional<std::uint8_t> first;
    world.entities.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
        if (bullet.attack.id != shot || bullet.first <= world.tick) return;
        first = std::min(bullet.pellet, first.value_or(bullet.pellet));
        world.entities.destroy(entity);
    });
    if (first) world.events.push(world.tick, AttackCancelled{shot, *first});
}

}  // namespace

std::optional<EntityId> add_enemy(World& world, const Rules& rules, Kind kind, Vec2 position,
                                  std::int32_t health_percent) {
    const auto enemy = spawn_actor(
        world, {{}, kind, Team::horde, rules.tuning.of(kind).health * health_percent / 100}, position);
    if (!enemy) return std::nullopt;
    world.entities.put(*enemy, EnemyAi{.ready_at = world.tick + ticks_per_second / 2});
    world.fighters.add(*enemy, position);
    return enemy;
}

void drive_enemies(World& world, const Rules& rules) {
    if (world.entities.count<EnemyAi>() == 0 && world.round.coming.empty()) return;
    if (world.tick.count % ticks_between_scents == 0 || world.flow_field.tiles().empty()) {
        BoundedList<Point, max_scented> players;
        world.each_player([&](EntityId, const Actor&, const Body& body) {
            if (players.size() < max_scented) players.push_back(tile_at(body.position));
        });
        world.flow_field.spread(terrain_for_bodies(world, rules), players);
    }
    world.entities.each<EnemyAi, Actor, Body>([&](EntityId, EnemyAi& mind, const Actor& actor, Body& body) {
        Enemy{world, rules, actor, mind, body}.act();
    });
}

void bury_enemies(World& world, const Rules& rules) {
    for (const auto& [tick, kill] : world.events.since<Killed>(world.tick)) {
        const EntityId entity = world.entity_of(kill.victim);
        const auto* mind = world.entities.find<EnemyAi>(entity);
        if (!mind) continue;
        if (mind->attack) cancel_attack(world, mind->attack->id);
        world.entities.remove<EnemyAi>(entity);
        // Long enough for every client to see it die, and to be past any rewind.
        world.entities.put(entity, Expires{tick + ticks_per_second});
        if (is_player(kill.killer))
            maybe_drop(world, rules, world.entities.get<Body>(entity).position,
                       rules.tuning.coop.drop_percent);
    }
}

}  // namespace shrapnel::game
