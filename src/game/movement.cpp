#include "game/movement.hpp"

namespace shrapnel::game {
namespace {

Vec2 wished_velocity(const Controls& controls, Fixed speed) {
    // 181/256 is one over the root of two: a diagonal is no faster.
    const Fixed each_axis = controls.move_x != 0 && controls.move_y != 0 ? speed.scaled(181, 256) : speed;
    return {each_axis * controls.move_x, each_axis * controls.move_y};
}

std::int8_t key_for(Fixed part) {
    constexpr Fixed sine_of_a_sixteenth{98};
    if (abs(part) < sine_of_a_sixteenth) return 0;
    return part.raw > 0 ? 1 : -1;
}

}  // namespace

void move_players(World& world, const Rules& rules) {
    const PlayerTuning& tuning = rules.tuning.player;
    world.entities.each<Usercmd, Body, Health>(
        [&](EntityId, const Usercmd& usercmd, Body& body, const Health& health) {
            if (!health.alive()) return;
            const Vec2 wish = wished_velocity(usercmd.controls, per_tick(tuning.speed));
            const Fixed grip = per_tick_squared(wish == Vec2{} ? tuning.friction : tuning.acceleration);
            body.velocity = approach(body.velocity, wish, grip);
            slide(*rules.map, Fixed::pixels(tuning.radius), body.position, body.velocity);
        });
}

void steer(Controls& controls, Angle direction) {
    const Vec2 unit = polar(direction, 1_px);
    controls.move_x = key_for(unit.x);
    controls.move_y = key_for(unit.y);
}

}  // namespace shrapnel::game
