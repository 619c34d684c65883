#include "app/server/server_recorder.hpp"

namespace shrapnel::app {

void ServerRecorder::on_message(Time now, const protocol::ServerMessage& message) {
    const auto* info = std::get_if<protocol::MatchInfo>(&message.content);
    if (info && lobby_.match && lobby_.match->match != info->match) recorder_.end_match();
    std::visit(
        [&](const auto& content) {
            if constexpr (requires { lobby_.apply(now, content); }) lobby_.apply(now, content);
        },
        message.content);
}

void ServerRecorder::on_step(Time due, const server::Match& match) {
    recorder_.set_every_match(every_match_ && std::ranges::any_of(lobby_.players, [](const auto& entry) {
                                  return entry.second.info.role != protocol::PlayerRole::bot;
                              }));
    if (!recorder_.wanted() || match.phase() == protocol::Phase::room) return;
    if (!recorder_.recording()) capture_ = make_capture(match);
    recorder_.observe(due, lobby_, match.level(), capture_->take_effects(match),
                      [&] { return capture_->scene(match); });
}

}  // namespace shrapnel::app
