// Scenes and effects from a server's match that uses rollback, for its demos.
#pragma once

#include "app/server/match_capture.hpp"
#include "client/rollback/ball_view.hpp"

namespace shrapnel::app {

class RollbackCapture final : public MatchCapture {
public:
    explicit RollbackCapture(const server::Match& match)
        : pitch_{game::ball::Pitch::of(match.rules().map, match.rules().tuning.ball).value()},
          view_{match.state().rollback.world} {}

    client::Effects take_effects(const server::Match& match) override {
        const server::RollbackState& state = match.state().rollback;
        client::Effects effects;
        view_.note_events(match.world().tick, state.world, state.seats, effects);
        view_.note_confirmed(state.world, state.seats, effects);
        return effects;
    }

    client::Scene scene(const server::Match& match) const override {
        const server::RollbackState& state = match.state().rollback;
        client::Scene scene = view_.draw(pitch_, state.world, state.world, 1, state.seats, std::nullopt);
        scene.tick = match.world().tick;
        return scene;
    }

private:
    game::ball::Pitch pitch_;
    client::BallView view_;
};

}  // namespace shrapnel::app
