#include "game/ball/bot.hpp"

#include "game/movement.hpp"

namespace shrapnel::game::ball {
namespace {

constexpr std::array ticks_between_decisions{14, 8, 3};
constexpr std::array aim_error_pixels{70, 44, 30};

Controls head_for(Vec2 from, Vec2 destination) {
    Controls controls;
    if (!within(destination - from, 4_px)) steer(controls, angle_of(destination - from));
    return controls;
}

bool teammate_is_nearer(const World& world, std::size_t seat) {
    const Player& other = world.players[seat ^ 2];
    const Vec2 own_offset = world.ball.position - world.players[seat].body.position;
    const Vec2 other_offset = world.ball.position - other.body.position;
    return other.seated && dot(other_offset, other_offset) < dot(own_offset, own_offset);
}

}  // namespace

Input Bot::think(const World& world, const Pitch& pitch, std::size_t seat, Skill skill) {
    controls_.presses = {};
    if (--wait_ > 0) return Input::of(controls_);
    wait_ = ticks_between_decisions[index_of(skill)] + rng_.between(-1, 1);
    const Vec2 own_goal = pitch.goals[side_of(seat)].middle();
    if (world.stage == Stage::goal || world.stage == Stage::over) {
        controls_ = head_for(world.players[seat].body.position, pitch.kick_off[seat]);
    } else if (teammate_is_nearer(world, seat)) {
        controls_ = head_for(world.players[seat].body.position,
                             own_goal + (world.ball.position - own_goal).scaled(2, 5));
    } else {
        controls_ = attack(world, pitch, seat, skill);
    }
    return Input::of(controls_);
}

// The bot gets behind the ball, going around it if necessary, and then runs through it toward the goal.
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

    Vec2 destination = ball;
    if (std::abs(off_line) > steps_of_degrees(100)) {
        destination = ball + polar(shot + steps_of_degrees(off_line > 0 ? -115 : 115), touching + 12_px);
    } else if (std::abs(off_line) > steps_of_degrees(28)) {
        destination = ball - polar(shot, touching + 5_px);
    }
    // If a wall leaves no space behind the ball, the bot plays the ball along the wall.
    const bool cramped = destination != ball &&
                         blocked({*pitch.map}, destination, Fixed::pixels(pitch.tuning.player_radius - 4));
    if (cramped) destination = ball + Vec2::pixels({rng_.between(-14, 14), rng_.between(-14, 14)});
    Controls controls = head_for(position, destination);
    controls.fire =
        within(ball - position, touching + 30_px) && (cramped || std::abs(off_line) < steps_of_degrees(45));
    controls.presses.roll = skill != Skill::easy && !within(destination - position, 70_px) && rng_.one_in(4);
    return controls;
}

}  // namespace shrapnel::game::ball
