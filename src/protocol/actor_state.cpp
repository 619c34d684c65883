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

ActorDelta diff(game::ActorId id, std::int32_t baseline_age, const ActorState& baseline,
                const ActorState& state) {
    ActorDelta delta{{id, baseline_age}};
    if (state.position != baseline.position) delta.move = state.position - baseline.position;
    if (state.aim != baseline.aim) delta.turn = static_cast<std::int8_t>(state.aim - baseline.aim);
    if (state.vitals != baseline.vitals) delta.vitals = state.vitals;
    return delta;
}

std::optional<ActorState> patch(const ActorState& baseline, const ActorDelta& delta) {
    const Point position = baseline.position + delta.move.value_or(Point{});
    if (std::min(position.x, position.y) < 0 || std::max(position.x, position.y) > game::max_map_pixels) {
        return std::nullopt;
    }
    return ActorState{position, static_cast<std::uint8_t>(baseline.aim + delta.turn.value_or(0)),
                      delta.vitals.value_or(baseline.vitals)};
}

}  // namespace shrapnel::protocol
