// Makes scenes and effects from a ball world, and hides its rollbacks: corrections are smoothed, and replayed
// events are not repeated.
#pragma once

#include "client/scene.hpp"
#include "protocol/rollback.hpp"

namespace shrapnel::client {

class BallView {
public:
    explicit BallView(const game::ball::World& confirmed) : confirmed_{confirmed} {}

    // Takes the newest tick as it was before and after a replay. The difference fades out over a few ticks.
    void note_correction(const game::ball::World& before, const game::ball::World& after);
    // Shrinks the remaining corrections. Call it once for each new tick.
    void fade();
    // Adds the effects of a tick. Call it whenever a tick is simulated, even in a replay. An event that a
    // replay has only moved is not given again.
    void note_events(Tick tick, const game::ball::World& world, const protocol::BallSeats& seats,
                     Effects& effects);
    // Takes a confirmed world. Goals and the score come only from here.
    void note_confirmed(const game::ball::World& world, const protocol::BallSeats& seats, Effects& effects);

    // Draws `fraction` of the way from `before` to `world`. If `own` has no seat, the camera follows the
    // ball.
    Scene draw(const game::ball::Pitch& pitch, const game::ball::World& before,
               const game::ball::World& world, float fraction, const protocol::BallSeats& seats,
               std::optional<game::ActorId> own) const;

private:
    static constexpr std::size_t bodies = game::ball::seats + 1;  // The ball is the last.

    game::ball::World confirmed_;
    game::Team scored_ = game::Team::none;
    std::optional<game::ActorId> scorer_;
    std::array<Vec2f, bodies> errors_{};
    std::array<std::optional<Tick>, game::ball::event_count> last_event_tick_{};
};

}  // namespace shrapnel::client
