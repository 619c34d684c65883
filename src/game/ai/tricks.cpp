#include "game/ai/tricks.hpp"

#include "game/ai/enemies.hpp"
#include "game/campaign/difficulty.hpp"

namespace shrapnel::game {
namespace {

constexpr int mites_in_a_splitter = 3;
constexpr int mites_of_a_nest = 1;
constexpr int mites_of_a_boss = 2;
// Hatching stops while this many mites are awake, so that a nest left alone cannot flood the level.
constexpr int max_hatched = 10;
constexpr Fixed mending_reach = 170_px;
constexpr std::int32_t mending_percent = 30;

void release_mites(World& world, const Rules& rules, Vec2 parent, int count) {
    const auto& run = world.round.progress.run;
    const std::int32_t health = run ? enemy_health_percent(rules.tuning, *run, Kind::mite) : 100;
    for (; count > 0; --count) {
        const Vec2 beside = parent + polar(Angle::of(world.rng.between(0, Angle::turn)), 14_px);
        add_enemy(world, rules, Kind::mite,
                  blocked(terrain_for_bodies(world, rules), beside, 14_px) ? parent : beside, health);
    }
}

void hatch(World& world, const Rules& rules, Kind kind, Vec2 parent) {
    int awake = 0;
    world.entities.each<EnemyAi, Actor>([&](EntityId, const EnemyAi& ai, const Actor& actor) {
        awake += actor.kind == Kind::mite && !ai.asleep ? 1 : 0;
    });
    release_mites(world, rules, parent,
                  std::min(is_boss(kind) ? mites_of_a_boss : mites_of_a_nest, max_hatched - awake));
}

// It jumps only as far as it can see, so it never lands in a wall or out of everybody's reach.
void blink(World& world, const Rules& rules, Body& body, Angle facing) {
    constexpr int tries = 6;
    const Terrain terrain = terrain_for_bodies(world, rules);
    for (int attempt = 0; attempt < tries; ++attempt) {
        const std::int32_t turn = steps_of_degrees(world.rng.between(50, 100));
        const Vec2 place = body.position + polar(facing + (world.rng.one_in(2) ? turn : -turn),
                                                 Fixed::pixels(world.rng.between(80, 140)));
        if (blocked(terrain, place, 14_px) || cast_ray(terrain, body.position, place)) continue;
        body = {place, {}};
        return;
    }
}

// Menders heal neither each other nor a boss, or a fight might never end.
void mend_around(World& world, Vec2 mender) {
    world.entities.each<EnemyAi, Actor, Body, Health>(
        [&](EntityId, const EnemyAi&, const Actor& actor, const Body& body, Health& health) {
            if (actor.kind == Kind::mender || is_boss(actor.kind) || !health.alive() ||
                !within(body.position - mender, mending_reach))
                return;
            health.points =
                std::min(health.points + actor.full_health * mending_percent / 100, actor.full_health);
        });
}

}  // namespace

void perform_tricks(World& world, const Rules& rules) {
    world.entities.each<EnemyAi>([&](EntityId enemy, const EnemyAi& ai) {
        const Kind kind = world.entities.get<Actor>(enemy).kind;
        const Trick trick = row_of(kind).trick;
        if (trick == Trick::none) return;
        const bool alive = world.entities.get<Health>(enemy).alive();
        const bool attack_ends = ai.attack && world.tick == ai.busy_until;
        if (trick == Trick::splits ? alive : !alive || !attack_ends) return;
        auto& body = world.entities.get<Body>(enemy);
        switch (trick) {
            case Trick::splits: release_mites(world, rules, body.position, mites_in_a_splitter); break;
            case Trick::hatches: hatch(world, rules, kind, body.position); break;
            case Trick::blinks: blink(world, rules, body, ai.facing); break;
            case Trick::mends: mend_around(world, body.position); break;
            case Trick::none: break;
        }
    });
}

}  // namespace shrapnel::game
