#include "protocol/actor_state.hpp"

namespace shrapnel::protocol {

std::uint8_t revived_share(const game::World& world, const game::Rules& rules, EntityId player) {
    const auto* downed = world.entities.find<game::Downed>(player);
    const std::int32_t needed = game::ticks_of_ms(rules.tuning.coop.revive_ms);
    if (!downed) return 0;
    return static_cast<std::uint8_t>((downed->helped * Vitals::fully_revived + needed - 1) / needed);
}

ActorState quantize(const game::World& world, const game::Rules& rules, EntityId entity) {
    const auto& actor = world.entities.get<game::Actor>(entity);
    const auto& health = world.entities.get<game::Health>(entity);
    const auto share = static_cast<std::uint8_t>(
        (health.points * Vitals::full_health + actor.full_health - 1) / actor.full_health);
    ActorState state{
        world.entities.get<game::Body>(entity).position.round(), 0, {share, actor.kind, actor.team}};
    if (actor.kind == game::Kind::weapon)
        state.vitals.weapon = world.entities.get<game::Pickup>(entity).weapon;
    if (actor.kind != game::Kind::player) return state;

    const Angle aim = world.entities.get<game::Usercmd>(entity).controls.aim;
    state.aim = static_cast<std::uint8_t>((aim.raw + ActorState::aim_step / 2) / ActorState::aim_step);
    state.vitals.life = health.life;
    state.vitals.shielded = health.shield > 0;
    state.vitals.rolling = world.entities.get<game::Roll>(entity).left > 0;
    state.vitals.revived = revived_share(world, rules, entity);
    state.vitals.weapon = world.entities.get<game::Arsenal>(entity).held.weapon;
    return state;
}

}  // namespace shrapnel::protocol
