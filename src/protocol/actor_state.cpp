#include "protocol/actor_state.hpp"

namespace shrapnel::protocol {

ActorState quantize(const game::World& world, const game::Rules& rules, EntityId actor) {
    const auto& health = world.entities.get<game::Health>(actor);
    const std::int32_t full = rules.tuning.player.health;
    const Angle aim = world.entities.get<game::Usercmd>(actor).controls.aim;
    return {world.entities.get<game::Body>(actor).position.round(),
            static_cast<std::uint8_t>((aim.raw + ActorState::aim_step / 2) / ActorState::aim_step),
            {static_cast<std::uint8_t>((health.points * Vitals::full_health + full - 1) / full), health.life,
             health.shield > 0}};
}

ActorDelta diff(game::ActorId id, std::int32_t baseline_age, const ActorState& baseline,
                const ActorState& state) {
    ActorDelta delta{id, baseline_age, {}, {}, {}};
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
