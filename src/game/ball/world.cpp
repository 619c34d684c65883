#include "game/ball/world.hpp"

#include <algorithm>

#include "game/ball/physics.hpp"
#include "game/movement.hpp"

namespace shrapnel::game::ball {
namespace {

void update_seats(World& world, const Pitch& pitch, const Inputs& inputs) {
    for (std::size_t seat = 0; seat < seats; ++seat) {
        const bool seated = inputs[seat].has(Input::seated);
        if (world.players[seat].seated != seated)
            world.players[seat] = {.body = {pitch.kick_off[seat], {}}, .seated = seated};
    }
}

bool both_sides_seated(const World& world) {
    const auto& players = world.players;
    return (players[0].seated || players[2].seated) && (players[1].seated || players[3].seated);
}

void enter(World& world, Stage stage, std::int32_t milliseconds = 0) {
    world.stage = stage;
    world.stage_left = ticks_of_ms(milliseconds);
}

void line_up(World& world, const Pitch& pitch, std::int32_t countdown_ms) {
    for (std::size_t seat = 0; seat < seats; ++seat)
        world.players[seat] = {.body = {pitch.kick_off[seat], {}}, .seated = world.players[seat].seated};
    world.ball = {pitch.centre, {}};
    enter(world, Stage::countdown, countdown_ms);
    world.emit(Event::beep);
}

void count_down(std::uint8_t& ticks) {
    if (ticks > 0) --ticks;
}

std::uint8_t timer(std::int32_t milliseconds) {
    return static_cast<std::uint8_t>(ticks_of_ms(milliseconds));
}

// A dash follows the movement keys, or heads for the ball if none is held. It cannot be steered.
void apply_movement(World& world, const BallTuning& tuning, std::size_t seat, Input input) {
    Player& player = world.players[seat];
    Vec2& velocity = player.body.velocity;
    const Controls keys = input.controls();
    count_down(player.dash);
    count_down(player.dash_rest);
    if (keys.presses.roll && player.dash_rest == 0) {
        const Fixed speed = per_tick(tuning.dash_speed);
        velocity = wished_velocity(keys, speed);
        if (velocity == Vec2{}) velocity = polar(angle_of(world.ball.position - player.body.position), speed);
        player.dash = timer(tuning.dash_ms);
        player.dash_rest = timer(tuning.dash_ms + tuning.dash_rest_ms);
        world.emit(Event::dash, seat);
    }
    if (player.dash == 0) {
        velocity = approach(velocity, wished_velocity(keys, per_tick(tuning.speed)),
                            per_tick_squared(tuning.acceleration));
    }
}

// The ball leaves along the line from the player's centre through its own. Kicks in the same tick are summed,
// so the order of the seats gives nobody an advantage.
void kick(World& world, const BallTuning& tuning, const Inputs& inputs) {
    const Fixed reach = Fixed::pixels(tuning.player_radius + tuning.ball_radius + tuning.kick_reach);
    std::optional<Vec2> sum;
    for (std::size_t seat = 0; seat < seats; ++seat) {
        Player& player = world.players[seat];
        count_down(player.kick);
        count_down(player.kick_rest);
        if (inputs[seat].has(Input::kick) && player.seated) player.kick = timer(tuning.kick_ms);
        const Vec2 offset = world.ball.position - player.body.position;
        if (player.kick == 0 || player.kick_rest > 0 || !within(offset, reach)) continue;
        const Fixed distance = std::max(length(offset), Fixed{1});
        const std::int64_t player_speed =
            std::max<std::int64_t>(dot(player.body.velocity, offset) / distance.raw, 0);
        sum = sum.value_or(Vec2{}) +
              offset.scaled(per_tick(tuning.kick_speed).raw + player_speed, distance.raw);
        player.kick = 0;
        player.kick_rest = timer(tuning.kick_rest_ms);
        world.last_touch = static_cast<std::uint8_t>(seat);
        world.emit(Event::kick, seat);
    }
    if (sum) world.ball.velocity = *sum;
}

bool is_decided(const World& world, const Pitch& pitch) {
    return ticks_left(world, pitch) == 0 && world.score[0] != world.score[1];
}

void finish(World& world) {
    enter(world, Stage::over);
    world.emit(Event::whistle);
}

void referee(World& world, const Pitch& pitch, std::optional<std::size_t> goal_entered) {
    if (world.stage == Stage::waiting && goal_entered) {
        world.ball = {pitch.centre, {}};
    } else if (world.stage == Stage::play) {
        world.played = std::min(world.played + 1, World::max_played);
        if (goal_entered) {
            std::int32_t& score = world.score[1 - *goal_entered];
            score = std::min(score + 1, World::max_score);
            enter(world, Stage::goal, pitch.tuning.goal_ms);
        } else if (is_decided(world, pitch)) {
            finish(world);
        }
    } else if (world.stage == Stage::goal && --world.stage_left <= 0) {
        if (is_decided(world, pitch)) {
            finish(world);
        } else {
            line_up(world, pitch, pitch.tuning.restart_ms);
        }
    }
}

}  // namespace

Input Input::of(const Controls& controls) {
    const auto bit = [](bool on, Bit which) { return on ? int{which} : 0; };
    return {static_cast<std::uint8_t>(bit(controls.move_x < 0, left) | bit(controls.move_x > 0, right) |
                                      bit(controls.move_y < 0, up) | bit(controls.move_y > 0, down) |
                                      bit(controls.fire || controls.presses.use, kick) |
                                      bit(controls.presses.roll, dash))};
}

Controls Input::controls() const {
    const auto axis = [this](Bit less, Bit more) {
        return static_cast<std::int8_t>((has(more) ? 1 : 0) - (has(less) ? 1 : 0));
    };
    return {.move_x = axis(left, right),
            .move_y = axis(up, down),
            .aim = {},
            .fire = has(kick),
            .presses = {.roll = has(dash)}};
}

World first_world(const Pitch& pitch) {
    return {.ball = {pitch.centre, {}}};
}

std::optional<std::int32_t> ticks_left(const World& world, const Pitch& pitch) {
    if (pitch.tuning.match_seconds == 0) return std::nullopt;
    return std::max(pitch.tuning.match_seconds * ticks_per_second - world.played, 0);
}

void step(World& world, const Pitch& pitch, const Inputs& inputs) {
    world.events = 0;
    update_seats(world, pitch, inputs);
    if (!both_sides_seated(world) && world.stage < Stage::goal) {
        enter(world, Stage::waiting);
    } else if (world.stage == Stage::waiting) {
        line_up(world, pitch, pitch.tuning.countdown_ms);
        return;
    } else if (world.stage == Stage::countdown) {
        if (--world.stage_left <= 0) enter(world, Stage::play);
        if (world.stage_left % ticks_per_second == 0)
            world.emit(world.stage_left > 0 ? Event::beep : Event::whistle);
        return;
    }
    for (std::size_t seat = 0; seat < seats; ++seat) {
        if (world.players[seat].seated) apply_movement(world, pitch.tuning, seat, inputs[seat]);
    }
    kick(world, pitch.tuning, inputs);
    referee(world, pitch, move_bodies(world, pitch));
}

}  // namespace shrapnel::game::ball
