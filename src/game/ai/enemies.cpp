#include "game/ai/enemies.hpp"

#include "engine/state/bounded_list.hpp"
#include "game/ai/paths.hpp"
#include "game/campaign/difficulty.hpp"
#include "game/combat/attacks.hpp"
#include "game/map_objects.hpp"

namespace shrapnel::game {
namespace {

constexpr int ticks_between_flow_fields = 12;

// Against walls no enemy is wider than this, so that even the boss gets through a gap of one tile.
constexpr Fixed widest_footprint = 14_px;
constexpr Fixed enemy_acceleration{90};

// Moves one enemy, and starts its attacks, for one tick.
class Enemy {
public:
    Enemy(World& world, const Rules& rules, const WorldIndex& index, const FlowField& flow_field,
          const Actor& actor, EnemyAi& ai, Body& body)
        : world_{world},
          rules_{rules},
          index_{index},
          flow_field_{flow_field},
          actor_{actor},
          tuning_{rules.tuning.of(actor.kind)},
          ai_{ai},
          body_{body} {}

    void act() {
        if (ai_.asleep) ai_.asleep = !notices_a_player();
        if (ai_.asleep) return;
        if (ai_.attack && world_.tick <= ai_.busy_until) {
            perform_attack(*ai_.attack);
        } else if (const auto target = nearest_player()) {
            hunt(*target);
        } else {
            body_.velocity = approach(body_.velocity, {}, enemy_acceleration);
        }
        slide(terrain_for_bodies(world_, rules_), footprint(), body_.position, body_.velocity);
    }

private:
    Fixed footprint() const { return std::min(Fixed::pixels(tuning_.radius), widest_footprint); }

    // It wakes when it is hurt, when a player is close by or in sight, or when few others are left to find.
    // Sleepers take turns to look, since a level holds many.
    bool notices_a_player() const {
        constexpr std::int64_t ticks_between_looks = 8;
        constexpr int steps_of_hearing = 5;
        if (world_.find<Health>(actor_.id)->points < actor_.full_health) return true;
        if ((world_.tick.count + static_cast<std::int64_t>(index_of(actor_.id))) % ticks_between_looks != 0)
            return false;
        if (!is_boss(actor_.kind) && world_.entities.count<EnemyAi>() <= Run::max_marked_enemies) return true;
        bool noticed = flow_field_.steps(tile_at(body_.position)).value_or(INT32_MAX) <= steps_of_hearing;
        world_.each_player([&](EntityId, const Actor&, const Body& player) {
            noticed = noticed || sees(player.position, rules_.tuning.campaign.wake_distance);
        });
        return noticed;
    }

    bool sees(Vec2 place, std::int32_t distance) const {
        return within(place - body_.position, Fixed::pixels(distance)) &&
               !cast_ray(terrain_for_shots(world_, rules_), body_.position, place);
    }

    // How long it takes over things, in percent.
    std::int32_t slowness() const { return 100 + (world_.tick < ai_.slowed_until ? ai_.slowed_percent : 0); }

    // The enemy stands still, so that the attack comes from where it was announced. Some then leap along with
    // it.
    void perform_attack(const Attack& attack) {
        const bool struck = world_.tick >= attack.id.fired;
        body_.velocity = {};
        if (struck && row_of(attack.weapon).delivery == Delivery::leap) {
            body_.velocity =
                polar(attack.direction, std::min(per_tick(rules_.tuning.of(attack.weapon).speed), 15_px));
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

    void hunt(Vec2 target) {
        const Vec2 offset = target - body_.position;
        const bool in_range = sees(target, tuning_.range);
        ai_.facing = angle_of(offset);
        if (in_range && world_.tick >= ai_.ready_at && !world_.round.over) {
            wind_up(target);
            return;
        }
        if (row_of(actor_.kind).rooted) return;
        Angle way = ai_.facing;
        if (in_range && tuning_.distance > 0) {
            if (world_.rng.one_in(90)) ai_.clockwise = !ai_.clockwise;
            const std::int32_t turn =
                steps_of_degrees(within(offset, Fixed::pixels(tuning_.distance)) ? 130 : 60);
            way = way + (ai_.clockwise ? -turn : turn);
        } else if (!within(offset, 96_px) ||
                   !can_walk(terrain_for_bodies(world_, rules_), body_.position, target, footprint())) {
            const auto next = flow_field_.downhill(tile_at(body_.position));
            if (next) way = angle_of(Vec2::pixels(tile_centre(*next)) - body_.position);
        }
        const Fixed speed = per_tick(tuning_.speed * 100 / slowness());
        body_.velocity =
            approach(body_.velocity, approach({}, polar(way, speed) + separation(speed.scaled(2, 3)), speed),
                     enemy_acceleration);
    }

    // A push away from the enemies that this one overlaps. It is at most `most`, so the enemy keeps
    // advancing.
    Vec2 separation(Fixed most) const {
        Vec2 away;
        index_.each_fighter_near(body_.position, 22_px, [&](EntityId, const Actor& actor, const Body& other) {
            if (is_enemy(actor.kind) && within(body_.position - other.position, 22_px))
                away = away + (body_.position - other.position);
        });
        return approach({}, away, most);
    }

    Weapon next_weapon() const {
        const std::span<const Weapon> arsenal = row_of(actor_.kind).arsenal();
        const auto last = ai_.attack ? std::ranges::find(arsenal, ai_.attack->weapon) : arsenal.end();
        return arsenal.end() - last > 1 ? last[1] : arsenal.front();
    }

    void wind_up(Vec2 target) {
        const Weapon weapon = next_weapon();
        const Delivery delivery = row_of(weapon).delivery;
        const WeaponTuning& tuning = rules_.tuning.of(weapon);
        const Attack attack{{world_.tick + ticks_of_ms(tuning_.windup_ms), actor_.id},
                            weapon,
                            (delivery == Delivery::lobbed ? target : body_.position).round(),
                            ai_.facing};
        const auto& run = world_.round.progress.run;
        launch(world_, rules_, attack, actor_, run ? enemy_damage_percent(rules_.tuning, *run) : 100);
        ai_.attack = attack;
        ai_.busy_until =
            attack.id.fired +
            ticks_of_ms(delivery == Delivery::leap ? tuning.flight_ms : tuning.pellets * tuning.pellet_ms);
        const std::int32_t interval = ticks_of_ms(tuning.interval_ms) * std::min(slowness(), 400) / 100;
        ai_.ready_at = ai_.busy_until + world_.rng.between(interval * 3 / 4, interval * 5 / 4);
        body_.velocity = {};
    }

    World& world_;
    const Rules& rules_;
    const WorldIndex& index_;
    const FlowField& flow_field_;
    const Actor& actor_;
    const EnemyTuning& tuning_;
    EnemyAi& ai_;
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
    const auto health = static_cast<std::int32_t>(std::clamp<std::int64_t>(
        std::int64_t{rules.tuning.of(kind).health} * health_percent / 100, 1, max_enemy_health));
    const auto enemy = spawn_actor(world, {{}, kind, Team::horde, health}, position);
    if (!enemy) return std::nullopt;
    world.entities.put(*enemy, EnemyAi{.ready_at = world.tick + ticks_per_second / 2});

    return enemy;
}

void drive_enemies(World& world, const Rules& rules, WorldIndex& index) {
    if (world.entities.count<EnemyAi>() == 0 && world.round.spawn_queue.empty()) return;
    if (world.tick.count % ticks_between_flow_fields == 0 || index.flow_field(rules).tiles().empty()) {
        std::vector<Point>& players = world.flow_sources.players;
        players.clear();
        world.each_player([&](EntityId, const Actor&, const Body& body) {
            if (players.size() < FlowSources::max_players) players.push_back(tile_at(body.position));
        });
        world.flow_sources.cover = world.cover;
    }
    const FlowField& flow_field = index.flow_field(rules);
    world.entities.each<EnemyAi, Actor, Body>([&](EntityId, EnemyAi& ai, const Actor& actor, Body& body) {
        Enemy{world, rules, index, flow_field, actor, ai, body}.act();
    });
}

void clean_up_killed_enemies(World& world, const Rules& rules) {
    for (const auto& [tick, kill] : world.events.since<Killed>(world.tick)) {
        const EntityId entity = world.entity_of(kill.victim);
        const auto* ai = world.entities.find<EnemyAi>(entity);
        if (!ai) continue;
        if (ai->attack) cancel_attack(world, ai->attack->id);
        world.entities.remove<EnemyAi>(entity);
        // The wreck stays long enough for every client to see it die, and for longer than any rewind.
        world.entities.put(entity, Expires{tick + ticks_per_second});
        if (is_player(kill.killer))
            maybe_drop(world, rules, world.entities.get<Body>(entity).position,
                       world.round.progress.run ? rules.tuning.campaign.drop_percent
                                                : rules.tuning.coop.drop_percent);
    }
}

}  // namespace shrapnel::game
