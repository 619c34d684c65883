#include "client/rollback/ball_view.hpp"

#include <cmath>

namespace shrapnel::client {
namespace {

namespace ball = game::ball;
using ball::Event;
using ball::Stage;

constexpr float ball_error_kept_per_tick = 0.82F;
constexpr Fixed max_ball_glide = 128_px;
// Nothing moves this far in one tick of play, so a longer move is a teleport and is not blended.
constexpr Fixed teleport_distance = 24_px;
// Two events of one kind that are closer than this count as one event that a replay has moved.
constexpr std::int64_t same_event_ticks = 10;

const game::Body& body_of(const ball::World& world, std::size_t index) {
    return index < ball::seats ? world.players[index].body : world.ball;
}

Effect effect_of(Event event, std::size_t seat, const ball::World& world, const protocol::BallSeats& seats) {
    using enum Effect::Type;
    const Vec2f place = Vec2f::of(world.ball.position);
    const game::ActorId actor = seats[seat].value_or(game::ActorId{});
    switch (event) {
        case Event::kick: return {kick, actor, place, angle_of(world.ball.velocity)};
        case Event::dash: return {roll, actor, Vec2f::of(world.players[seat].body.position)};
        case Event::thud: return {thud, {}, place};
        case Event::post: return {post, {}, place};
        case Event::beep: return {beep};
        case Event::whistle: break;
    }
    return {whistle};
}

}  // namespace

void BallView::note_correction(const ball::World& before, const ball::World& after) {
    for (std::size_t index = 0; index < bodies; ++index) {
        const Vec2 jump = body_of(before, index).position - body_of(after, index).position;
        errors_[index] = within(jump, max_ball_glide) ? errors_[index] + Vec2f::of(jump) : Vec2f{};
    }
}

void BallView::fade() {
    for (Vec2f& error : errors_) error = error * ball_error_kept_per_tick;
}

void BallView::note_events(Tick tick, const ball::World& world, const protocol::BallSeats& seats,
                           Effects& effects) {
    for (std::size_t bit = 0; bit < ball::event_count && world.events != 0; ++bit) {
        const std::size_t seat = bit < game::index_of(Event::thud) ? bit % ball::seats : 0;
        const auto event = static_cast<Event>(bit - seat);
        if (!world.happened(event, seat) || last_event_tick_[bit] > tick - same_event_ticks) continue;
        // The final whistle announces the result, so like a goal it waits to be confirmed.
        if (event == Event::whistle && world.stage == Stage::over) continue;
        last_event_tick_[bit] = tick;
        effects.push_back(effect_of(event, seat, world, seats));
    }
}

void BallView::note_confirmed(const ball::World& world, const protocol::BallSeats& seats, Effects& effects) {
    const ball::World before = std::exchange(confirmed_, world);
    if (world.stage == Stage::over && before.stage != Stage::over) effects.push_back({Effect::Type::whistle});
    for (std::size_t side = 0; side < world.score.size(); ++side) {
        if (world.score[side] <= before.score[side]) continue;
        scored_ = ball::team_of(side);
        scorer_ = ball::side_of(world.last_touch) == side ? seats[world.last_touch] : std::nullopt;
        effects.push_back({side == 0 ? Effect::Type::red_goal : Effect::Type::blue_goal,
                           {},
                           Vec2f::of(world.ball.position)});
    }
}

Scene BallView::draw(const ball::Pitch& pitch, const ball::World& before, const ball::World& world,
                     float fraction, const protocol::BallSeats& seats,
                     std::optional<game::ActorId> own) const {
    const float error_left = std::pow(ball_error_kept_per_tick, fraction);
    const auto place = [&](std::size_t index) {
        const Vec2 to = body_of(world, index).position;
        const Vec2 travel = to - body_of(before, index).position;
        return Vec2f::of(to) -
               Vec2f::of(within(travel, teleport_distance) ? travel : Vec2{}) * (1 - fraction) +
               errors_[index] * error_left;
    };
    Scene scene;
    const bool celebrating = confirmed_.stage == Stage::goal && world.stage != Stage::countdown;
    const SceneBall& shown = scene.rollback.ball.emplace(
        SceneBall{.position = place(ball::seats),
                  .velocity = Vec2f::of(world.ball.velocity),
                  .score = confirmed_.score,
                  .ticks_left = ticks_left(world, pitch),
                  .countdown_ticks = world.stage == Stage::countdown ? world.stage_left : 0,
                  .waiting = world.stage == Stage::waiting,
                  .golden = ticks_left(confirmed_, pitch) == 0 && confirmed_.score[0] == confirmed_.score[1],
                  .scored = celebrating ? scored_ : game::Team::none,
                  .scorer = celebrating ? scorer_ : std::nullopt});
    scene.aims_with_cursor = false;
    scene.own = {own.value_or(game::ActorId{}), game::Kind::spectator, Relation::own, shown.position};

    for (std::size_t seat = 0; seat < ball::seats; ++seat) {
        const ball::Player& player = world.players[seat];
        const std::optional<game::ActorId> id = seats[seat];
        if (!id || !player.seated) continue;
        SceneActor actor{.id = *id,
                         .relation = own && seats[seat ^ 2] == own ? Relation::friendly : Relation::hostile,
                         .position = place(seat),
                         .velocity = Vec2f::of(player.body.velocity),
                         .aim = angle_of(world.ball.position - player.body.position),
                         .health = 1,
                         .rolling = player.dash > 0,
                         .kicking = player.kick > 0};
        if (id != own) {
            scene.others.push_back(actor);
            continue;
        }
        actor.relation = Relation::own;
        scene.own = actor;
        const auto rest =
            static_cast<float>(game::ticks_of_ms(pitch.tuning.dash_ms + pitch.tuning.dash_rest_ms));
        scene.roll_readiness = 1 - static_cast<float>(player.dash_rest) / rest;
    }
    return scene;
}

}  // namespace shrapnel::client
