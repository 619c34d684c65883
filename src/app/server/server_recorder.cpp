#include "app/server/server_recorder.hpp"

namespace shrapnel::app {

void ServerRecorder::hear(Time now, const protocol::ServerMessage& message) {
    const auto* info = std::get_if<protocol::MatchInfo>(&message.content);
    if (info && lobby_.match && lobby_.match->match != info->match) recorder_.end_match();
    std::visit(
        [&](const auto& content) {
            if constexpr (requires { lobby_.apply(now, content); }) lobby_.apply(now, content);
        },
        message.content);
}

void ServerRecorder::see(Time due, const server::Match& match) {
    recorder_.set_every_match(every_match_ && std::ranges::any_of(lobby_.players, [](const auto& entry) {
                                  return entry.second.info.role != protocol::PlayerRole::bot;
                              }));
    if (!recorder_.wanted() || match.phase() == protocol::Phase::room) return;
    if (!recorder_.recording()) {
        watcher_ = {};
        ball_view_.reset();
    }
    const game::World& world = match.world();
    const server::BallMatch* ball = match.ball();
    if (!ball) {
        recorder_.observe(due, lobby_, match.stage().level, watcher_.watch(world, match.rules()),
                          [&] { return watcher_.scene(world, match.rules()); });
        return;
    }
    client::BallView& view = ball_view_ ? *ball_view_ : ball_view_.emplace(ball->world());
    client::Effects effects;
    view.note_events(world.tick, ball->world(), ball->seats(), effects);
    view.note_confirmed(ball->world(), ball->seats(), effects);
    recorder_.observe(due, lobby_, match.stage().level, effects, [&] {
        client::Scene scene =
            view.draw(ball->pitch(), ball->world(), ball->world(), 1, ball->seats(), std::nullopt);
        scene.tick = world.tick;
        return scene;
    });
}

}  // namespace shrapnel::app
