// What the eye and the ear are given of a ball world whose recent past keeps changing.
#pragma once

#include "client/scene.hpp"
#include "protocol/rollback.hpp"

namespace shrapnel::client {

class BallView {
public:
    explicit BallView(const game::ball::World& confirmed) : confirmed_{confirmed} {}

    // Both are the newest tick, before and after a replay. The difference is drawn away over a few ticks.
    void note_correction(const game::ball::World& before, const game::ball::World& after);
    // Once for each new tick.
    void fade();
    // For each tick that is computed, however often. An event that a replay only moves is not given again.
    void note_events(Tick tick, const game::ball::World& world, const protocol::BallSeats& seats,
                     Effects& effects);
    // Goals and the score come only from here.
    void note_confirmed(const game::ball::World& world, const protocol::BallSeats& seats, Effects& effects);

    // `fraction` of the way from one world to the next. Without a seat, `own` watches the ball.
    Scene draw(const game::ball::Pitch& pitch, const game::ball::World& before,
               const game::ball::World& world, float fraction, const protocol::BallSeats& seats,
               std::optional<game::ActorId> own) const;

private:
    static constexpr std::size_t bodies = game::ball::seats + 1;  // The ball is the last.

    game::ball::World confirmed_;
    game::Team scored_ = game::Team::none;
    std::optional<game::ActorId> scorer_;
    std::array<Vec2f, bodies> errors_{};
    std::array<std::optional<Tick>, game::ball::event_count> given_{};
};

}  // namespace shrapnel::client
