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

Fixed touching_distance(const Pitch& pitch) {
    return Fixed::pixels(pitch.tuning.player_radius + pitch.tuning.ball_radius);
}

// Whether a touch from `position` would send the ball toward the bot's own goal, directly or off a wall.
bool endangers_own_goal(const Pitch& pitch, std::size_t seat, Vec2 position, Vec2 ball) {
    const Vec2 own_goal = pitch.goals[side_of(seat)].middle();
    const Angle touch = angle_of(ball - position);
    return std::abs(touch - angle_of(own_goal - ball)) < steps_of_degrees(70) ||
           std::abs(touch - angle_of(own_goal - pitch.centre)) < steps_of_degrees(70);
}

// Whether a ball that goes from `ball` along `direction` enters the bot's own goal, or passes close to it.
bool heads_for_own_goal(const Pitch& pitch, std::size_t seat, Vec2 ball, Vec2 direction) {
    const Goal& goal = pitch.goals[side_of(seat)];
    const Point size = goal.high - goal.low;
    const std::int64_t half_width = Fixed::pixels(std::max(size.x, size.y) / 2 + tile_pixels).raw;
    const Vec2 to_goal = goal.middle() - ball;
    return dot(direction, to_goal) > 0 &&
           std::abs(cross(direction, to_goal)) < half_width * length(direction).raw;
}

// The middle of the opponents' goal or, if one of them is nearer to it than the ball, the half that they
// leave open.
Vec2 open_part_of_goal(const World& world, const Pitch& pitch, std::size_t seat) {
    const Vec2 goal = pitch.goals[1 - side_of(seat)].middle();
    const Vec2 line = goal - world.ball.position;
    Vec2 keeper = world.ball.position;
    for (std::size_t other = 1 - side_of(seat); other < seats; other += 2) {
        const Player& opponent = world.players[other];
        if (opponent.seated && within(goal - opponent.body.position, length(goal - keeper)))
            keeper = opponent.body.position;
    }
    if (keeper == world.ball.position) return goal;
    const std::int32_t degrees = cross(line, keeper - world.ball.position) > 0 ? -90 : 90;
    return goal + polar(angle_of(line) + steps_of_degrees(degrees), 28_px);
}

// Opposite kicks cancel out, so a shot through an opponent at the ball goes nowhere. The bot turns it toward
// one touchline instead. Two bots choose the same one, so that their kicks add up, and it changes every two
// seconds in case that way is blocked too.
Angle past_opponents(const World& world, const Pitch& pitch, std::size_t seat, Angle shot) {
    for (std::size_t other = 1 - side_of(seat); other < seats; other += 2) {
        const Vec2 offset = world.players[other].body.position - world.ball.position;
        if (!world.players[other].seated || !within(offset, touching_distance(pitch) + 45_px) ||
            std::abs(angle_of(offset) - shot) > steps_of_degrees(40))
            continue;
        const std::int32_t touchline = world.played / (2 * ticks_per_second) % 2;
        return shot + steps_of_degrees(static_cast<std::size_t>(touchline) == side_of(seat) ? 50 : -50);
    }
    return shot;
}

// A decision lasts for several ticks, in which the ball moves on. So this is checked in every tick: on the
// wrong side of the ball the bot holds its kick, and steps around the ball instead of running into it.
Controls without_own_goals(const World& world, const Pitch& pitch, std::size_t seat, Controls controls) {
    constexpr std::int32_t ticks_ahead = 8;
    const Body& body = world.players[seat].body;
    const Vec2 offset = world.ball.position - body.position;
    // A shot that is merely blocked often glances into the goal, so it is kicked anywhere else.
    const Vec2 to_own_goal = pitch.goals[side_of(seat)].middle() - body.position;
    const bool under_fire = within(to_own_goal, 130_px) && !within(world.ball.velocity, 2_px) &&
                            heads_for_own_goal(pitch, seat, world.ball.position, world.ball.velocity);
    if (under_fire && !heads_for_own_goal(pitch, seat, world.ball.position, offset)) {
        controls.fire = within(offset, touching_distance(pitch) + 30_px);
        return controls;
    }
    if (!endangers_own_goal(pitch, seat, body.position, world.ball.position)) return controls;
    controls.fire = false;
    if (within(offset, 110_px)) controls.presses.roll = false;
    const Vec2 offset_soon = offset + (world.ball.velocity - body.velocity) * ticks_ahead;
    const Fixed clearance = touching_distance(pitch) + 6_px;
    if (!within(offset, clearance) && !within(offset_soon, clearance)) return controls;
    const std::int32_t degrees = cross(offset, to_own_goal) > 0 ? 100 : -100;
    steer(controls, angle_of(offset) + steps_of_degrees(degrees));
    return controls;
}

}  // namespace

Input Bot::think(const World& world, const Pitch& pitch, std::size_t seat, Skill skill) {
    controls_.presses = {};
    if (--wait_ > 0) return Input::of(without_own_goals(world, pitch, seat, controls_));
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
    return Input::of(without_own_goals(world, pitch, seat, controls_));
}

// The bot gets behind the ball, going around it if necessary, and then runs through it toward the goal.
Controls Bot::attack(const World& world, const Pitch& pitch, std::size_t seat, Skill skill) {
    const Vec2 position = world.players[seat].body.position;
    const Fixed touching = touching_distance(pitch);
    const Fixed distance = length(world.ball.position - position);
    const Vec2 ball = world.ball.position + world.ball.velocity * std::min(distance.round() / 6, 12);
    const std::int32_t error = aim_error_pixels[index_of(skill)];
    const Vec2 target = open_part_of_goal(world, pitch, seat) +
                        Vec2::pixels({rng_.between(-error, error), rng_.between(-error, error)});
    const Angle shot = past_opponents(world, pitch, seat, angle_of(target - ball));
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
