#include "client/snapshot/snapshot_load_bot.hpp"

#include <algorithm>

#include "game/movement.hpp"

namespace shrapnel::client {

game::Controls SnapshotLoadBot::think(const Predictor& predictor, const SnapshotBuffer& snapshots,
                                      const TimeSync& time_sync, game::Team team) {
    const Tick tick = predictor.predicted();
    const auto ticks = static_cast<std::int32_t>(std::min<std::int64_t>(tick - last_tick_, ticks_per_frame));
    last_tick_ = tick;
    if (ticks <= 0) return controls_;
    // The bot aims at the others roughly where a screen would show them.
    const Tick shown =
        std::min(tick - time_sync.view_age() / game::ViewTime::steps_per_tick + 2, snapshots.newest());
    const auto offset_of = [&](const protocol::ActorState& other) {
        return Vec2::pixels(other.position) - predictor.position();
    };
    if (tick >= next_turn_) {
        next_turn_ = tick + rng_.between(10, 20);
        const game::Controls before = controls_;
        while (controls_ == before) game::steer(controls_, Angle::of(rng_.between(0, 7) * Angle::turn / 8));

        std::int64_t nearest = INT64_MAX;
        foe_.reset();
        snapshots.each_at(shown, [&](game::ActorId id, const protocol::ActorState& other) {
            if (!other.alive() || !is_fighter(other.vitals.kind) || are_friends(other.vitals.team, team))
                return;
            const Vec2 offset = offset_of(other);
            if (dot(offset, offset) >= nearest) return;
            nearest = dot(offset, offset);
            foe_ = id;
        });
    }
    const std::int32_t max_turn = ticks * Angle::turn / 40;
    const auto foe = foe_ ? snapshots.at(*foe_, shown) : std::nullopt;
    controls_.aim = controls_.aim + std::clamp(foe ? angle_of(offset_of(*foe)) - controls_.aim : max_turn / 4,
                                               -max_turn, max_turn);
    return controls_;
}

}  // namespace shrapnel::client
