#include "game/countdown.hpp"

namespace shrapnel::game {

void remove_attacks(World& world) {
    world.entities.each<Bullet>([&](EntityId entity, const Bullet&) { world.entities.destroy(entity); });
    world.entities.each<EnemyAi>([](EntityId, EnemyAi& enemy) { enemy.attack.reset(); });
    world.events = {};
}

void prepare_countdown(World& world, std::int64_t ticks) {
    const auto postpone = [&](Tick& tick) { tick = tick + ticks; };
    const auto postpone_if_set = [&](std::optional<Tick>& tick) {
        if (tick) postpone(*tick);
    };
    auto& entities = world.entities;
    remove_attacks(world);
    entities.each<Body>([](EntityId, Body& body) { body.velocity = {}; });
    entities.each<Roll>([](EntityId, Roll& roll) { roll.left = 0; });
    entities.each<Respawn>([&](EntityId, Respawn& respawn) { postpone(respawn.at); });
    entities.each<Expires>([&](EntityId, Expires& expires) { postpone(expires.at); });
    entities.each<SuspendedLife>([&](EntityId, SuspendedLife& life) { postpone_if_set(life.respawn); });
    entities.each<EnemyAi>([&](EntityId, EnemyAi& enemy) {
        postpone(enemy.ready_at);
        postpone(enemy.slowed_until);
    });
    entities.each<BotAi>([&](EntityId, BotAi& bot) { bot = {.skill = bot.skill}; });
    postpone_if_set(world.round.ends);
    postpone_if_set(world.round.progress.next_wave);
    postpone(world.round.next_spawn);
    if (auto& run = world.round.progress.run) postpone_if_set(run->deadline);
    if (auto& game = world.round.progress.flag_game) {
        for (Flag& flag : game->flags) postpone(flag.returns);
    }
}

}  // namespace shrapnel::game
