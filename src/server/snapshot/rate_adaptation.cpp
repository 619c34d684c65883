#include "server/snapshot/rate_adaptation.hpp"

#include <algorithm>

namespace shrapnel::server {

// The next snapshot waits for somewhat more space than the recent ones took, because a fight can start at any
// moment. An overflow narrows the area at once, but only if waiting longer would not have helped. The
// area widens again in small steps.
void RateAdaptation::on_sent(const SentSnapshot& snapshot) {
    constexpr int roomy_snapshots_per_step = 2;
    const std::size_t with_margin = snapshot.bytes * (snapshot.left_out_movers ? 6 : 5) / 4;
    wanted_bytes_ = std::max(with_margin, wanted_bytes_ * 9 / 10);

    if (snapshot.left_out_movers && snapshot.space >= snapshot.max_space) narrow(snapshot);
    const bool roomy = !snapshot.left_out_movers && snapshot.bytes < snapshot.max_space * 7 / 8;
    roomy_snapshots_ = roomy ? roomy_snapshots_ + 1 : 0;
    if (roomy_snapshots_ < roomy_snapshots_per_step) return;
    roomy_snapshots_ = 0;
    widen(snapshot);
}

// Enemies appear only in co-op, where the players are a few friends. So those stay in view.
void RateAdaptation::narrow(const SentSnapshot& snapshot) {
    constexpr std::int32_t min_enemy_radius = 64;
    constexpr std::int32_t min_players = 4;
    if (snapshot.farthest_enemy > 0) {
        enemy_radius_squared_ =
            std::max(snapshot.farthest_enemy * 3 / 4, min_enemy_radius * min_enemy_radius);
    } else {
        const std::int32_t fitting = std::min(snapshot.players, player_limit_ - 1);
        player_limit_ = std::max({fitting, player_limit_ * 3 / 4, min_players});
    }
}

void RateAdaptation::widen(const SentSnapshot& snapshot) {
    if (snapshot.players_hidden) {
        player_limit_ = std::min(player_limit_ * 17 / 16 + 1, Interest::usual_player_limit);
    } else {
        enemy_radius_squared_ = std::min(enemy_radius_squared_ * 9 / 8, InterestArea::max_radius_squared);
    }
}

}  // namespace shrapnel::server
