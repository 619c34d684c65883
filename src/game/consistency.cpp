#include "game/consistency.hpp"

#include <algorithm>

#include "engine/state/verdict.hpp"
#include "game/ai/enemies.hpp"
#include "game/campaign/areas.hpp"
#include "game/combat/attacks.hpp"
#include "game/countdown.hpp"
#include "game/map_objects.hpp"
#include "game/modes/mode.hpp"
#include "game/perks.hpp"

namespace shrapnel::game {
namespace {

// These five hold for every tuning that the ranges in tuning.hpp allow.
constexpr std::int32_t longest_warning = ticks_of_ms(2000);
constexpr std::int32_t longest_attack = ticks_of_ms((max_pellets - 1) * 100) + ticks_of_ms(4000);
constexpr std::int32_t longest_cooldown = ticks_of_ms(8000);
constexpr std::int32_t most_damage = 1000 * 150;
constexpr std::int32_t most_health = max_enemy_health;
// No enemy, bot or wave waits for longer than this.
constexpr std::int32_t longest_wait = ticks_of_ms(60'000);
// `slide` needs less than a tile per tick.
constexpr Fixed top_axis_speed = Fixed::pixels(tile_pixels - 1);
// In pixels. A waypoint, a blast or a hit on an extrapolated target may lie a little outside the map.
constexpr std::int32_t outskirts = 1024;

class WorldCheck : public Verdict {
public:
    WorldCheck(const World& world, const Rules& rules, ModeId mode)
        : world_{world},
          entities_{world.entities},
          map_{*rules.map},
          tuning_{rules.tuning},
          mode_{mode_of(mode)},
          scoring_{row_of(mode).scoring},
          revives_{is_against_the_horde(mode)},
          now_{world.tick} {}

    void check_all(WorldUse use) {
        if (!require(entities_.is_consistent(),
                     "the entities, their free list and their components disagree"))
            return;
        if (!check_actor_table()) return;
        entities_.each<Actor>([&](EntityId entity, const Actor& actor) { check_actor(entity, actor); });
        if (!ok()) return;
        check_headcount();
        if (use == WorldUse::stepped) {
            check_map_objects();
        } else {
            check_only_players();
        }
        check_bullets();
        check_events();
        check_hitboxes();
        check_flow_sources();
        check_round();
        check_waves();
        check_run();
        check_flags();
    }

    void check_score(const Score& score) {
        in_range("a player's number of frags", score.frags, 0, max_restored_count);
        in_range("a player's number of deaths", score.deaths, 0, max_restored_count);
    }

    void check_stats(const Stats& stats) {
        for (const std::int32_t count :
             {stats.shots, stats.hits, stats.damage, stats.revives, stats.captures, stats.returns})
            in_range("one of a player's statistics", count, 0, max_count);
    }

    // A client of protocol 2 could not read what only the campaign has.
    void require_campaign(bool uses_it) {
        require(!uses_it || scoring_ == Scoring::levels, "something of the campaign is in another mode");
    }

    void check_perks(const Perks& perks) { require_campaign(!perks.in_coop()); }

    // It serves for a life that goes on as well as for one that is suspended.
    void check_life(const SuspendedLife& life, const Perks& perks) {
        require(is_on_map(life.position), "a player is outside the map");
        require(std::ranges::count(mode_.teams(), life.team) > 0,
                "a player is on a team that the mode lacks");
        check_health(life.health, full_health(tuning_, perks));
        check_equipment(life.arsenal, life.roll);
        require(!life.health.alive() || (!life.respawn && !life.downed),
                "a living player is waiting to come back to life");
        require(revives_ ? !life.respawn : !life.downed,
                "a player is waiting to come back to life in a way that the mode lacks");
        if (life.respawn) check_timer("a player's respawn tick", *life.respawn, respawn_wait());
    }

private:
    std::int32_t respawn_wait() const { return ticks_of_ms(mode_.respawn_ms(tuning_)); }

    bool is_on_map(Vec2 position) const { return map_.contains(tile_at(position)); }

    // The far edges are included, because a position on the map may be rounded up to them.
    bool is_near_map(Point place, std::int32_t margin) const {
        return Box{{}, {map_.size.x * tile_pixels, map_.size.y * tile_pixels}}.grown(margin).contains(place);
    }

    // A timer that has run out is harmless, so only how far ahead it lies matters. A countdown postpones it.
    void check_timer(std::string_view what, Tick at, std::int32_t longest) {
        in_range(what, at, Tick{}, now_ + longest + ticks_in(max_countdown));
    }

    // Whether the entity has all of `Needed`, and besides those only `optional` more components.
    template <typename... Needed>
    bool is_made_of(EntityId entity, std::size_t optional = 0) const {
        return entities_.count_of<Needed...>(entity) == sizeof...(Needed) &&
               entities_.count_all_of(entity) == sizeof...(Needed) + optional;
    }

    // An entry outlives its actor. It must not name an entity that is yet to be created, or the actor would
    // come back as whatever that turns out to be.
    bool check_actor_table() {
        for (std::size_t id = 0; id < world_.actors.size(); ++id) {
            const EntityId entity = world_.actors[id];
            const auto* actor = entities_.find<Actor>(entity);
            const bool vacant = entity == EntityId{} || entities_.was_destroyed(entity);
            require(actor ? index_of(actor->id) == id : vacant, "the table of actors names a wrong entity");
        }
        entities_.each<Actor>([&](EntityId entity, const Actor& actor) {
            require(world_.entity_of(actor.id) == entity, "an actor is missing from the table of actors");
        });
        return require(entities_.size() == entities_.count<Actor>() + entities_.count<Bullet>(),
                       "an entity is not exactly one of an actor and a bullet");
    }

    void check_actor(EntityId entity, const Actor& actor) {
        if (!require(fits_its_id(actor), "an actor's kind does not suit its id")) return;
        if (!require(has_its_components(entity, actor), "an actor's components do not suit its kind")) return;
        const auto& [position, velocity] = entities_.get<Body>(entity);
        require(is_on_map(position), "an actor is outside the map");
        for (const Fixed speed : {velocity.x, velocity.y})
            in_range("an actor's speed", speed.raw, -top_axis_speed.raw, top_axis_speed.raw);
        in_range("an actor's full health", actor.full_health, 1, most_health);
        check_health(entities_.get<Health>(entity), actor.full_health);
        require_campaign(actor.kind > Kind::weapon);

        if (is_player(actor.id)) {
            check_player(entity, actor);
        } else if (is_enemy(actor.kind)) {
            check_enemy(entity, actor);
        } else {
            check_prop_or_pickup(entity, actor);
        }
    }

    bool fits_its_id(const Actor& actor) const {
        if (is_player(actor.id)) return actor.kind == Kind::player || actor.kind == Kind::spectator;
        if (index_of(actor.id) >= first_spawned) return is_enemy(actor.kind) || is_pickup(actor.kind);
        const std::size_t object = index_of(actor.id) - max_players;
        return object < map_.map_objects.size() && actor.kind == map_.map_objects[object].kind;
    }

    bool has_its_components(EntityId entity, const Actor& actor) const {
        if (is_player(actor.id)) {
            const std::size_t optional = actor.kind == Kind::player
                                             ? entities_.count_of<BotAi, Respawn, Downed>(entity)
                                             : entities_.count_of<BotAi, SuspendedLife>(entity);
            return is_made_of<Actor, Body, Health, Usercmd, Arsenal, Roll, Perks, Spectator, Score, Stats>(
                entity, optional);
        }
        if (is_enemy(actor.kind)) {
            return is_made_of<Actor, Body, Health, EnemyAi>(entity) ||
                   is_made_of<Actor, Body, Health, Expires>(entity);
        }
        if (index_of(actor.id) >= first_spawned)
            return is_made_of<Actor, Body, Health, Pickup>(entity, entities_.count_of<Expires>(entity));
        if (actor.kind == Kind::exit) return is_made_of<Actor, Body, Health>(entity);
        const std::size_t optional = entities_.count_of<Respawn>(entity);
        return is_prop(actor.kind) ? is_made_of<Actor, Body, Health, Prop>(entity, optional)
                                   : is_made_of<Actor, Body, Health, Pickup>(entity, optional);
    }

    void check_health(const Health& health, std::int32_t full) {
        in_range("an actor's health", health.points, 0, full);
        in_range("a shield", health.shield, 0, ticks_of_ms(tuning_.player.shield_ms));
    }

    void check_player(EntityId entity, const Actor& actor) {
        const auto& perks = entities_.get<Perks>(entity);
        require(actor.full_health == full_health(tuning_, perks),
                "a player's full health does not follow from their perks");
        check_score(entities_.get<Score>(entity));
        check_stats(entities_.get<Stats>(entity));
        check_perks(perks);
        require(actor.kind == Kind::player || !perks.fights_when_down, "a spectator fights");
        if (const auto life = life_of(world_, entity)) check_life(*life, perks);
        if (actor.kind == Kind::spectator) {
            require(actor.team == Team::none && !entities_.get<Health>(entity).alive(),
                    "a spectator is alive or on a team");
            check_equipment(entities_.get<Arsenal>(entity), entities_.get<Roll>(entity));
        }
        // A snapshot carries the ticks that are left, so this timer must not have run out.
        if (const auto* respawn = entities_.find<Respawn>(entity))
            check_timer("a player's respawn tick", respawn->at, respawn_wait());
        if (const auto* downed = entities_.find<Downed>(entity))
            in_range("a revival's progress", downed->helped, 0, ticks_of_ms(tuning_.coop.revive_ms));
        require(is_player(entities_.get<Spectator>(entity).following.value_or(actor.id)),
                "a spectator follows something that is not a player");
        if (const auto& view = entities_.get<Usercmd>(entity).view) {
            in_range("the step of a player's view", view->steps, 0,
                     view->span * ViewTime::steps_per_frame + ViewTime::max_extrapolation);
        }
        if (const auto* bot = entities_.find<BotAi>(entity)) check_bot(*bot);
    }

    void check_equipment(const Arsenal& arsenal, const Roll& roll) {
        for (const Gun& gun : {arsenal.held, arsenal.spare.value_or(arsenal.held)}) {
            require(is_carried(gun.weapon), "a player has a weapon that cannot be carried");
            require_campaign(gun.weapon >= Weapon::rifle);
            in_range("a gun's ammunition", gun.ammo, 0, tuning_.of(gun.weapon).ammo);
        }
        in_range("a weapon's cooldown", arsenal.cooldown, 0, longest_cooldown);
        in_range("the time left of a roll", roll.left, 0, ticks_of_ms(tuning_.player.roll_ms));
        in_range("the rest after a roll", roll.rest, 0, ticks_of_ms(tuning_.player.roll_rest_ms));
    }

    void check_bot(const BotAi& bot) {
        check_timer("the tick at which a bot saw its enemy", bot.seen_since, 0);
        check_timer("the tick of a bot's next plan", bot.next_plan, longest_wait);
        in_range("a bot's error of aim", bot.aim_error, -Angle::turn / 4, Angle::turn / 4);
        require(is_near_map({bot.waypoint.x.floor(), bot.waypoint.y.floor()}, outskirts),
                "a bot's waypoint is outside the map");
    }

    void check_enemy(EntityId entity, const Actor& actor) {
        require(actor.team == Team::horde, "an enemy is not of the horde");
        const auto* ai = entities_.find<EnemyAi>(entity);
        require(entities_.get<Health>(entity).alive() == (ai != nullptr),
                "an enemy acts while dead, or is a wreck while alive");
        if (!ai) {
            check_timer("the tick at which a wreck goes", entities_.get<Expires>(entity).at, longest_wait);
            return;
        }
        check_timer("the end of an enemy's attack", ai->busy_until, longest_wait);
        check_timer("the tick of an enemy's next attack", ai->ready_at, longest_wait);
        check_timer("the end of an enemy's slowness", ai->slowed_until, longest_wait);
        in_range("an enemy's slowness", ai->slowed_percent, 0, std::int64_t{100} * Perks::max_level);
        // An enemy remembers its last attack for as long as it lives.
        if (ai->attack) check_attack(*ai->attack, Tick{});
    }

    void check_prop_or_pickup(EntityId entity, const Actor& actor) {
        const MapObjectTuning& tuning = tuning_.map_objects;
        require(actor.team == Team::none, "a prop or a pickup is on a team");
        if (const auto* pickup = entities_.find<Pickup>(entity)) {
            require(is_carried(pickup->weapon), "a pickup holds a weapon that cannot be carried");
            require_campaign(pickup->weapon >= Weapon::rifle);
        }
        if (const auto* expires = entities_.find<Expires>(entity))
            check_timer("the tick at which a drop goes", expires->at, ticks_of_ms(tuning.drop_ms));
        if (const auto* respawn = entities_.find<Respawn>(entity)) {
            check_timer("the tick at which a map object returns", respawn->at,
                        ticks_of_ms(is_prop(actor.kind) ? tuning.prop_return_ms : tuning.pickup_return_ms));
        }
    }

    // The size of a wave grows with the number of players.
    void check_headcount() {
        int playing = 0;
        entities_.each<Actor>(
            [&](EntityId, const Actor& actor) { playing += actor.kind == Kind::player ? 1 : 0; });
        in_range("the number of those who play", playing, 0, mode_.capacity());
    }

    void check_map_objects() {
        if (!require(world_.cover.size() == map_.map_objects.size(),
                     "the cover is not that of the map's objects"))
            return;
        for (std::size_t number = 0; number < map_.map_objects.size(); ++number) {
            const MapObject& object = map_.map_objects[number];
            const EntityId entity = world_.entity_of(id_of_map_object(number));
            if (!require(entities_.alive(entity), "one of the map's objects is missing")) return;
            require(entities_.get<Body>(entity) == Body{Vec2::pixels(tile_centre(object.tile)), {}},
                    "one of the map's objects has moved");
            const bool alive = entities_.get<Health>(entity).alive();
            require(alive == (entities_.find<Respawn>(entity) == nullptr),
                    "one of the map's objects is gone for good, or is returning while it is there");
            const Cover cover = world_.cover[number];
            require(alive && is_prop(object.kind)
                        ? cover == cover_of(object.kind, false) || cover == cover_of(object.kind, true)
                        : cover == Cover::nothing,
                    "one of the map's objects gives the wrong cover");
        }
    }

    // Without `step`, nothing would ever take the rest away.
    void check_only_players() {
        require(
            entities_.size() == entities_.count<Usercmd>() && world_.cover.empty() && world_.events.empty(),
            "a world that only keeps the scores holds more than players");
    }

    void check_shot(const ShotId& shot, Tick earliest) {
        in_range("the tick of a shot", shot.fired, earliest, now_ + longest_warning);
        in_range("the serial number of a shot", shot.serial, 0, max_pellets);
    }

    void check_attack(const Attack& attack, Tick earliest) {
        check_shot(attack.id, earliest);
        require(is_near_map(attack.origin, 0), "an attack comes from outside the map");
        require(is_player(attack.id.owner) != is_telegraphed(attack.weapon),
                "an attack's weapon does not suit its owner");
        require_campaign(attack.weapon >= Weapon::rifle || attack.traits != Traits{});
    }

    void check_bullets() {
        const auto count = static_cast<std::int64_t>(entities_.count<Bullet>());
        if (!in_range("the number of bullets", count, 0, max_restored_bullets)) return;
        entities_.each<Bullet>([&](EntityId entity, const Bullet& bullet) {
            require(is_made_of<Bullet>(entity), "a bullet has other components");
            check_bullet(bullet);
        });
    }

    // A bullet may outlive an enemy that fired it, but a player's bullets leave with the player.
    void check_bullet(const Bullet& bullet) {
        const Attack& attack = bullet.attack;
        check_attack(attack, now_ - longest_attack);
        require(!is_player(attack.id.owner) || world_.find<Actor>(attack.id.owner) != nullptr,
                "a bullet belongs to a player who is not there");
        in_range("a bullet's damage", bullet.damage, 0, most_damage);
        if (!in_range("a bullet's pellet", bullet.pellet, 0, pellet_count(attack, tuning_) - 1)) return;
        const auto flight_of = [](const Bullet& pellet) {
            return std::tuple{pellet.direction, pellet.velocity, pellet.first, pellet.last};
        };
        require(flight_of(bullet) == flight_of(pellet_of(attack, bullet.pellet, tuning_)),
                "a bullet's flight does not follow from its attack");
        require(bullet.last >= now_, "a bullet's flight is over");
    }

    // The actors that an event names may have left since.
    void check_events() {
        const Tick first = now_ - (ticks_per_frame - 1);
        if (!require(world_.events.is_ordered_within(first, now_),
                     "the events are not those of the last frame, in order"))
            return;
        const auto check_pellet = [&](const ShotId& shot, std::uint8_t pellet) {
            check_shot(shot, first - longest_attack);
            in_range("an event's pellet", pellet, 0, max_pellets - 1);
        };
        for (const auto& [tick, fired] : world_.events.since<Fired>(first)) check_attack(fired.attack, tick);
        for (const auto& [tick, hit] : world_.events.since<Hit>(first)) check_pellet(hit.shot, hit.pellet);
        for (const auto& [tick, cancelled] : world_.events.since<AttackCancelled>(first))
            check_pellet(cancelled.shot, cancelled.pellet);
        check_places<Hit>(first);
        check_places<HitWall>(first);
        check_places<Exploded>(first);
    }

    template <typename Event>
    void check_places(Tick first) {
        for (const auto& [tick, event] : world_.events.since<Event>(first))
            require(is_near_map(event.position, outskirts), "an event happened outside the map");
    }

    void check_hitboxes() {
        world_.lag_compensation.each_frame([&](std::int64_t frame, std::span<const HitboxRecord> hitboxes) {
            in_range("the frame of a set of hitboxes", frame, 0, now_.frame());
            require(std::ranges::adjacent_find(hitboxes, std::greater_equal{}, &HitboxRecord::id) ==
                        hitboxes.end(),
                    "the hitboxes of a frame are not in order of id");
            for (const HitboxRecord& hitbox : hitboxes) {
                require(is_fighter(hitbox.kind) && fits_its_id({hitbox.id, hitbox.kind}),
                        "a hitbox is not that of a fighter");
                require(is_near_map(hitbox.position, 0), "a hitbox is outside the map");
            }
        });
    }

    void check_flow_sources() {
        const auto& [players, cover] = world_.flow_sources;
        for (const Point tile : players)
            require(map_.contains(tile), "a source of the flow field is outside the map");
        require(cover.empty() || cover.size() == map_.map_objects.size(),
                "the flow field's cover is not that of the map's objects");
    }

    void check_round() {
        const Round& round = world_.round;
        for (const std::int32_t frags : round.progress.team_frags)
            in_range("a team's score", frags, 0, max_restored_count);
        require(round.over || (!round.winner && round.winning_team == Team::none),
                "the round has a winner but is not over");
        require(is_player(round.winner.value_or(ActorId{})), "the round's winner is not a player");
    }

    void check_waves() {
        const Round& round = world_.round;
        const Progress& progress = round.progress;
        const bool between_waves = progress.next_wave || progress.wave == 0;
        in_range("the wave", progress.wave, 0, tuning_.coop.waves - (between_waves ? 1 : 0));
        in_range("the number of enemies", progress.enemies, 0, max_restored_count);
        if (progress.next_wave) check_timer("the tick of the next wave", *progress.next_wave, longest_wait);
        check_timer("the tick of the next enemy", round.next_spawn, longest_wait);
        require(std::ranges::all_of(round.spawn_queue,
                                    [](Kind kind) { return is_enemy(kind) && kind <= Kind::boss; }),
                "a wave holds something that is no enemy");
        require(!between_waves || round.spawn_queue.empty(), "enemies are queued between waves");
    }

    void check_run() {
        const auto& run = world_.round.progress.run;
        require_campaign(run.has_value());
        if (!run) return;
        require(map_.contains(run->exit), "the exit is outside the map");
        if (run->deadline) check_timer("the end of the wait for a player", *run->deadline, longest_wait);
    }

    void check_flags() {
        const auto& game = world_.round.progress.flag_game;
        if (!game || !require(scoring_ == Scoring::captures, "there are flags in a mode that has none"))
            return;
        for (const Flag& flag : game->flags) {
            require(is_near_map(flag.position, 0), "a flag is outside the map");
            check_timer("the tick at which a flag returns", flag.returns, longest_wait);
        }
    }

    const World& world_;
    const decltype(World::entities)& entities_;
    const Map& map_;
    const Tuning& tuning_;
    const Mode& mode_;
    Scoring scoring_;
    bool revives_;  // The dead wait for a friend, and not for a timer.
    Tick now_;
};

}  // namespace

Result<> check_world(const World& world, const Rules& rules, ModeId mode, WorldUse use) {
    WorldCheck check{world, rules, mode};
    check.check_all(use);
    return check.result();
}

Result<> check_absent_player(const World& world, const Rules& rules, ModeId mode, const Score& score,
                             const Stats& stats, const Perks& perks,
                             const std::optional<SuspendedLife>& life) {
    WorldCheck check{world, rules, mode};
    check.check_score(score);
    check.check_stats(stats);
    check.check_perks(perks);
    if (life) check.check_life(*life, perks);
    return check.result();
}

}  // namespace shrapnel::game
