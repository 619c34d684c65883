#include "server/ball_match.hpp"

namespace shrapnel::server {

namespace ball = game::ball;

BallMatch::BallMatch(ball::Pitch pitch, Tick tick, std::uint64_t seed)
    : pitch_{std::move(pitch)}, world_{first_world(pitch_)} {
    inputs_.claim(tick.count) = {};
    Rng seeds{seed};
    for (ball::Bot& bot : bots_) bot = ball::Bot{seeds.next()};
}

void BallMatch::seat(game::ActorId id, std::optional<game::Team> team) {
    for (std::size_t seat = 0; seat < ball::seats; ++seat) {
        if (seats_[seat] == id && ball::team_of(seat) != team) seats_[seat].reset();
    }
    for (std::size_t seat = 0; seat < ball::seats; ++seat) {
        if (!seats_[seat] && ball::team_of(seat) == team && !is_seated(id)) seats_[seat] = id;
    }
}

void BallMatch::step(game::World& outer) {
    ball::Inputs& inputs = inputs_.claim((++outer.tick).count) = {};
    for (std::size_t seat = 0; seat < ball::seats; ++seat) {
        const std::optional<game::ActorId> id = seats_[seat];
        if (!id) continue;
        const auto* brain = outer.find<game::BotAi>(*id);
        inputs[seat] = (brain ? bots_[seat].think(world_, pitch_, seat, brain->skill)
                              : ball::Input::of(outer.find<game::Usercmd>(*id)->controls))
                           .in_seat();
    }
    const auto score = world_.score;
    ball::step(world_, pitch_, inputs);
    if (outer.tick.ends_frame()) hash_ = protocol::hash_of(world_);
    waited_ = world_.stage == ball::Stage::waiting && world_.played > 0 ? waited_ + 1 : 0;
    report(score, outer);
}

// A goal counts as a frag for whoever touched the ball last, unless it is an own goal.
void BallMatch::report(const std::array<std::int32_t, 2>& score_before, game::World& outer) const {
    const std::size_t side = ball::side_of(world_.last_touch);
    if (const auto scorer = seats_[world_.last_touch]; scorer && world_.score[side] > score_before[side])
        ++outer.entities.get<game::Score>(outer.entity_of(*scorer)).frags;
    outer.round.progress.team_frags = world_.score;
    if (world_.stage != ball::Stage::over) return;
    outer.round.over = true;
    outer.round.winning_team = world_.score[0] > world_.score[1] ? game::Team::red : game::Team::blue;
}

}  // namespace shrapnel::server
