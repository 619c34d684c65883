#include "game/ball/bot.hpp"

#include "game/movement.hpp"

namespace shrapnel::game::ball {
namespace {

constexpr std::array ticks_between_decisions{14, 8, 3};
constexpr std::array aim_error_pixels{70, 44, 30};

Controls head_for(Vec2 from, Vec2 place) {
    Controls controls;
    if (!within(place - from, 4_px)) steer(controls, angle_of(place - from));
    return controls;
}

bool leaves_it_to_friend(const World& world, std::size_t seat) {
    const Player& other = world.players[seat ^ 2];
    const Vec2 own_way = world.ball.position - world.players[seat].body.position;
    const Vec2 other_way = world.ball.position - other.body.position;
    return other.seated && dot(other_way, other_way) < dot(own_way, own_way);
}

}  // namespace

Input Bot::think(const World& world, const Pitch& pitch, std::size_t seat, Skill skill) {
    controls_.presses = {};
    if (--wait_ > 0) return Input::of(controls_);
    wait_ = ticks_between_decisions[index_of(skill)] + rng_.between(-1, 1);
    const Vec2 own_goal = pitch.goals[side_of(seat)].middle();
    if (world.stage == Stage::goal || world.stage == Stage::over) {
        controls_ = head_for(world.players[seat].body.position, pitch.kick_off[seat]);
    } else if (leaves_it_to_friend(world, seat)) {
        controls_ = head_for(world.players[seat].body.position,
                             own_goal + (world.ball.position - own_goal).scaled(2, 5));
    } else {
        controls_ = attack(world, pitch, seat, skill);
    }
    return Input::of(controls_);
}

// It gets behind the ball, round it if need be, and then runs through it toward the goal.
Controls Bot::attack(const World& world, const Pitch& pitch, std::size_t seat, Skill skill) {
    const Vec2 position = world.players[seat].body.position;
    const Fixed touching = Fixed::pixels(pitch.tuning.player_radius + pitch.tuning.ball_radius);
    const Fixed distance = length(world.ball.position - position);
    const Vec2 ball = world.ball.position + world.ball.velocity * std::min(distance.round() / 6, 12);
    const std::int32_t error = aim_error_pixels[index_of(skill)];
    const Vec2 target = pitch.goals[1 - side_of(seat)].middle() +
                        Vec2::pixels({rng_.between(-error, error), rng_.between(-error, error)});
    const Angle shot = angle_of(target - ball);
    const std::int32_t off_line = angle_of(ball - position) - shot;

    Vec2 place = ball;
    if (std::abs(off_line) > steps_of_degrees(100)) {
        place = ball + polar(shot + steps_of_degrees(off_line > 0 ? -115 : 115), touching + 12_px);
    } else if (std::abs(off_line) > steps_of_degrees(28)) {
        place = ball - polar(shot, touching + 5_px);
    }
    // With no room behind a ball on the wall, it is played along the wall.
    const bool cramped =
        place != ball && blocked({*pitch.map}, place, Fixed::pixels(pitch.tuning.player_radius - 4));
    if (cramped) place = ball + Vec2::pixels({rng_.between(-14, 14), rng_.between(-14, 14)});
    Controls controls = head_for(position, place);
    controls.fire =
        within(ball - position, touching + 30_px) && (cramped || std::abs(off_line) < steps_of_degrees(45));
    controls.presses.roll = skill != Skill::easy && !within(place - position, 70_px) && rng_.one_in(4);
    return controls;
}

}  // namespace shrapnel::game::ball
