#include "game/step.hpp"

#include <algorithm>
#include <bit>

#include "game/ai/bots.hpp"
#include "game/ai/enemies.hpp"
#include "game/ai/tricks.hpp"
#include "game/combat/bullets.hpp"
#include "game/combat/deflection.hpp"
#include "game/combat/perk_triggers.hpp"
#include "game/combat/weapons.hpp"
#include "game/map_objects.hpp"
#include "game/modes/mode.hpp"
#include "game/movement.hpp"

namespace shrapnel::game {
namespace {

void remove_expired(World& world) {
    world.entities.each<Expires>([&](EntityId entity, Expires expires) {
        if (world.tick >= expires.at) world.entities.destroy(entity);
    });
}

// For lag compensation, at the ticks of which snapshots are taken.
void record_hitboxes(World& world) {
    if (!world.tick.ends_frame()) return;
    std::vector<HitboxRecord>& hitboxes = world.lag_compensation.record(world.tick);
    const std::size_t fighters = world.entities.count<Usercmd>() + world.entities.count<EnemyAi>();
    hitboxes.reserve(std::max(std::bit_ceil(fighters), LagCompensation::usual_max_fighters));
    world.each_fighter([&](EntityId entity, const Actor& actor, const Body& body) {
        const auto* roll = world.entities.find<Roll>(entity);
        hitboxes.push_back({.id = actor.id,
                            .kind = actor.kind,
                            .team = actor.team,
                            .life = world.entities.get<Health>(entity).life,
                            .rolling = roll && roll->left > 0,
                            .position = body.position.round()});
    });
    std::ranges::sort(hitboxes, {}, &HitboxRecord::id);
    world.lag_compensation.index(world.tick);
}

}  // namespace

void step_still(World& world) {
    ++world.tick;
    world.events.drop_before(world.tick - (ticks_per_frame - 1));
    record_hitboxes(world);
}

void step(World& world, const Rules& rules, StepCaches& caches, FrameTimer* timer) {
    ++world.tick;
    world.events.drop_before(world.tick - (ticks_per_frame - 1));
    WorldIndex index{world, caches};
    const auto run_as_ai = [&](const auto& system) {
        if (timer) timer->begin(FramePhase::ai);
        system(world, rules, index);
        if (timer) timer->begin(FramePhase::simulate);
    };

    run_as_ai(drive_bots);
    move_players(world, rules);
    move_spectators(world, rules);
    run_as_ai(drive_enemies);
    operate_doors(world, rules, index);
    use_weapons(world, rules);
    trigger_perks(world, rules);
    deflect_bullets(world, rules, index);
    fly_bullets(world, rules, index);
    perform_tricks(world, rules);
    clean_up_killed_enemies(world, rules);
    break_props(world, rules);
    collect_pickups(world, rules, index);
    if (!world.round.progress.run) restock_map_objects(world, index);
    if (rules.mode) rules.mode->update(world, rules, index);
    remove_expired(world);
    if (rules.mode) record_hitboxes(world);
}

}  // namespace shrapnel::game
