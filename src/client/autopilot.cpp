#include "client/autopilot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "game/movement.hpp"

namespace shrapnel::client {

std::optional<game::Controls> Autopilot::think(Time now, const Client& client) {
    if (!client.live() || now < client.live()->next_tick()) return std::nullopt;
    const BallPlay* ball = client.ball();
    if (!ball) return think(client.live()->scene(now));
    const auto seat = ball->seat();
    if (!seat) return game::Controls{};
    return bot_.think(ball->world(ball->predicted()), ball->pitch(), *seat, game::Skill::normal).controls();
}

game::Controls Autopilot::think(const Scene& scene) {
    if (std::exchange(last_tick_, scene.tick) == scene.tick) return controls_;
    if (scene.tick >= next_turn_) {
        next_turn_ = scene.tick + rng_.between(10, 20);
        const game::Controls before = controls_;
        while (controls_ == before) game::steer(controls_, Angle::of(rng_.between(0, 7) * Angle::turn / 8));
    }
    const auto offset = [&](const SceneActor& other) {
        const Vec2f way = other.position - scene.own.position;
        return Vec2::pixels({static_cast<std::int32_t>(way.x), static_cast<std::int32_t>(way.y)});
    };
    const auto is_foe = [](const SceneActor& other) {
        return other.alive() && is_fighter(other.kind) && other.relation == Relation::hostile;
    };
    const auto nearest = std::ranges::min_element(scene.others, {}, [&](const SceneActor& other) {
        return std::pair{!is_foe(other), dot(offset(other), offset(other))};
    });
    constexpr std::int32_t max_turn = Angle::turn / 40;
    const std::int32_t wanted = nearest == scene.others.end() || !is_foe(*nearest)
                                    ? max_turn / 4
                                    : angle_of(offset(*nearest)) - controls_.aim;
    controls_.aim = controls_.aim + std::clamp(wanted, -max_turn, max_turn);
    return controls_;
}

}  // namespace shrapnel::client
