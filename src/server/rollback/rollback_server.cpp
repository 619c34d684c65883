#include "server/rollback/rollback_server.hpp"

#include "server/match/match_state.hpp"

namespace shrapnel::server {

namespace ball = game::ball;

RollbackServer::RollbackServer(MatchState& state, const game::Rules& rules)
    : state_{state}, pitch_{ball::Pitch::of(rules.map, rules.tuning.ball).value()}, source_{.state = state} {
    source_.inputs.claim(state.world.tick.count) = {};
}

void RollbackServer::start() {
    state_.rollback.world = first_world(pitch_);
    Rng seeds{state_.seeds.next()};
    for (ball::Bot& bot : state_.rollback.bots) bot = ball::Bot{seeds.next()};
}

void RollbackServer::step(FrameTimer& /*timer*/) {
    RollbackState& rollback = state_.rollback;
    const Tick tick = ++state_.world.tick;
    const ball::Inputs inputs = gather_inputs();
    const auto score_before = rollback.world.score;
    ball::step(rollback.world, pitch_, inputs);

    source_.inputs.claim(tick.count) = inputs;
    if (tick.ends_frame()) source_.frame_hash = protocol::hash_of(rollback.world);
    const bool interrupted = rollback.world.stage == ball::Stage::waiting && rollback.world.played > 0;
    rollback.ticks_without_opponent = interrupted ? rollback.ticks_without_opponent + 1 : 0;
    update_round(score_before);
}

// Clients step this world themselves, so it is held by its own rules: as for a kick-off, with nobody moved.
void RollbackServer::begin_countdown(std::int32_t ticks) {
    ball::World& world = state_.rollback.world;
    if (world.stage == ball::Stage::play) world.stage = ball::Stage::countdown;
    if (world.stage == ball::Stage::countdown || world.stage == ball::Stage::goal) world.stage_left = ticks;
}

ball::Inputs RollbackServer::gather_inputs() {
    RollbackState& rollback = state_.rollback;
    ball::Inputs inputs{};
    for (std::size_t seat = 0; seat < ball::seats; ++seat) {
        const std::optional<game::ActorId> id = rollback.seats[seat];
        if (!id) continue;
        const auto* bot = state_.world.find<game::BotAi>(*id);
        const ball::Input input = bot ? rollback.bots[seat].think(rollback.world, pitch_, seat, bot->skill)
                                      : ball::Input::of(state_.world.find<game::Usercmd>(*id)->controls);
        inputs[seat] = input.in_seat();
    }
    return inputs;
}

// Copies the goals and the outcome to where the rest of the server looks for them. A goal counts as a frag
// for whoever touched the ball last, unless it is an own goal.
void RollbackServer::update_round(const std::array<std::int32_t, 2>& score_before) {
    const ball::World& played = state_.rollback.world;
    game::World& world = state_.world;
    const std::size_t side = ball::side_of(played.last_touch);
    const auto scorer = state_.rollback.seats[played.last_touch];
    if (scorer && played.score[side] > score_before[side])
        ++world.entities.get<game::Score>(world.entity_of(*scorer)).frags;
    world.round.progress.team_frags = played.score;
    if (played.stage != ball::Stage::over) return;
    world.round.over = true;
    world.round.winning_team = played.score[0] > played.score[1] ? game::Team::red : game::Team::blue;
}

void RollbackServer::set_team(game::ActorId player, std::optional<game::Team> team) {
    protocol::BallSeats& seats = state_.rollback.seats;
    for (std::size_t seat = 0; seat < ball::seats; ++seat) {
        if (seats[seat] == player && ball::team_of(seat) != team) seats[seat].reset();
    }
    for (std::size_t seat = 0; seat < ball::seats; ++seat) {
        if (!seats[seat] && ball::team_of(seat) == team && !state_.rollback.is_seated(player))
            seats[seat] = player;
    }
}

bool RollbackServer::is_in_action(game::ActorId player) const {
    return state_.rollback.is_seated(player) && state_.rollback.world.stage != ball::Stage::waiting;
}

bool RollbackServer::abandoned() const {
    return state_.rollback.ticks_without_opponent > 30 * ticks_per_second;
}

std::optional<std::int32_t> RollbackServer::ticks_left() const {
    return ball::ticks_left(state_.rollback.world, pitch_);
}

Point RollbackServer::position_of(game::ActorId player) const {
    const RollbackState& rollback = state_.rollback;
    const auto seat = std::ranges::find(rollback.seats, player) - rollback.seats.begin();
    if (rollback.is_seated(player)) return rollback.world.players[seat].body.position.round();
    return state_.world.entities.get<game::Body>(state_.world.entity_of(player)).position.round();
}

}  // namespace shrapnel::server
