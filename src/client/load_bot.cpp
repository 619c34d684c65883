#include "client/load_bot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/movement.hpp"

namespace shrapnel::client {

std::optional<game::Controls> LoadBot::think(Time now, const Client& client) {
    if (!client.netcode() || now < client.netcode()->next_tick()) return std::nullopt;
    const RollbackClient* ball = client.ball();
    if (!ball) {
        fight(*client.play());
        return controls_;
    }
    const auto seat = ball->seat();
    if (!seat) return game::Controls{};
    return bot_.think(ball->world(ball->predicted()), ball->pitch(), *seat, game::Skill::normal).controls();
}

void LoadBot::fight(const SnapshotClient& play) {
    const Tick tick = play.predictor().predicted();
    const auto ticks = static_cast<std::int32_t>(
        std::min<std::int64_t>(tick - std::exchange(last_tick_, tick), ticks_per_frame));
    if (ticks <= 0) return;
    const SnapshotBuffer& replica = play.snapshots();
    // About where a screen would show them.
    const Tick seen =
        std::min(tick - play.time_sync().view_age() / game::ViewTime::steps_per_tick + 2, replica.newest());
    const auto offset_of = [&](const protocol::ActorState& other) {
        return Vec2::pixels(other.position) - play.predictor().position();
    };
    if (tick >= next_turn_) {
        next_turn_ = tick + rng_.between(10, 20);
        const game::Controls before = controls_;
        while (controls_ == before) game::steer(controls_, Angle::of(rng_.between(0, 7) * Angle::turn / 8));

        std::int64_t nearest = INT64_MAX;
        foe_.reset();
        replica.each_at(seen, [&](game::ActorId id, const protocol::ActorState& other) {
            if (!other.alive() || !is_fighter(other.vitals.kind) ||
                are_friends(other.vitals.team, play.team()))
                return;
            const Vec2 offset = offset_of(other);
            if (dot(offset, offset) >= nearest) return;
            nearest = dot(offset, offset);
            foe_ = id;
        });
    }
    const std::int32_t max_turn = ticks * Angle::turn / 40;
    const auto foe = foe_ ? replica.at(*foe_, seen) : std::nullopt;
    controls_.aim = controls_.aim + std::clamp(foe ? angle_of(offset_of(*foe)) - controls_.aim : max_turn / 4,
                                               -max_turn, max_turn);
}

}  // namespace shrapnel::client
