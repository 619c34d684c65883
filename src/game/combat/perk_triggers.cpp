#include "game/combat/perk_triggers.hpp"

#include "game/combat/attacks.hpp"
#include "game/combat/weapons.hpp"
#include "game/perks.hpp"

namespace shrapnel::game {
namespace {

constexpr std::int64_t frost_ticks = 2 * std::int64_t{ticks_per_second};

void burst_around(World& world, const Rules& rules, EntityId player, Perk perk, Weapon weapon, Vec2 place) {
    const std::int32_t strength = amount(rules.tuning, world.entities.get<Perks>(player), perk);
    if (strength == 0) return;
    launch_unpredicted(world, rules, world.entities.get<Actor>(player), weapon, place.round(),
                       Angle::of(world.rng.between(0, Angle::turn)), strength);
}

void reward_kill(World& world, const Rules& rules, EntityId player, Vec2 wreck) {
    const auto& perks = world.entities.get<Perks>(player);
    auto& health = world.entities.get<Health>(player);
    if (health.alive())
        health.points = std::min(health.points + amount(rules.tuning, perks, Perk::vampire),
                                 world.entities.get<Actor>(player).full_health);
    reload(rules.tuning, world.entities.get<Arsenal>(player), amount(rules.tuning, perks, Perk::scavenger));
    burst_around(world, rules, player, Perk::shrapnel, Weapon::shard, wreck);
}

void chill(World& world, const Rules& rules, ActorId attacker, ActorId victim) {
    const auto* perks = world.find<Perks>(attacker);
    auto* enemy = world.entities.find<EnemyAi>(world.entity_of(victim));
    if (!perks || !enemy || perks->level(Perk::frost) == 0) return;
    enemy->slowed_until = world.tick + frost_ticks;
    enemy->slowed_percent = amount(rules.tuning, *perks, Perk::frost);
}

}  // namespace

void trigger_perks(World& world, const Rules& rules) {
    if (!world.round.progress.run || world.round.over) return;
    for (const auto& [tick, kill] : world.events.since<Killed>(world.tick - 1)) {
        const auto* victim = world.find<Actor>(kill.victim);
        if (tick < world.tick && victim && is_enemy(victim->kind) && world.find<Perks>(kill.killer))
            reward_kill(world, rules, world.entity_of(kill.killer), world.find<Body>(kill.victim)->position);
    }
    std::optional<ActorId> pricked;  // The pellets of one blast of shot raise the thorns once.
    for (const auto& [tick, hit] : world.events.since<Hit>(world.tick - 1)) {
        if (tick == world.tick || !hit.victim) continue;
        const ActorId victim = *hit.victim;
        chill(world, rules, hit.shot.owner, victim);
        if (is_player(hit.shot.owner) || !world.find<Perks>(victim) || pricked == victim) continue;
        pricked = victim;
        burst_around(world, rules, world.entity_of(victim), Perk::thorns, Weapon::thorn,
                     world.find<Body>(victim)->position);
    }
}

}  // namespace shrapnel::game
