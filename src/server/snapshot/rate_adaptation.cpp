#include "server/snapshot/rate_adaptation.hpp"

#include <algorithm>

namespace shrapnel::server {

// The next snapshot waits for somewhat more space than the recent ones took, because a fight can start at any
// moment. An overflow lowers the player limit at once, but only if waiting longer would not have helped. The
// limit rises again in small steps.
void RateAdaptation::on_sent(const SentSnapshot& snapshot) {
    constexpr std::int32_t min_players = 4;
    constexpr int roomy_snapshots_per_step = 2;
    const std::size_t with_margin = snapshot.bytes * (snapshot.left_out_movers ? 6 : 5) / 4;
    wanted_bytes_ = std::max(with_margin, wanted_bytes_ * 9 / 10);

    if (snapshot.left_out_movers && snapshot.space >= snapshot.max_space) {
        const std::int32_t fitting = std::min(snapshot.players, player_limit_ - 1);
        player_limit_ = std::max({fitting, player_limit_ * 3 / 4, min_players});
    }
    const bool roomy = !snapshot.left_out_movers && snapshot.bytes < snapshot.max_space * 7 / 8;
    roomy_snapshots_ = roomy ? roomy_snapshots_ + 1 : 0;
    if (roomy_snapshots_ < roomy_snapshots_per_step) return;
    roomy_snapshots_ = 0;
    if (snapshot.players_hidden)
        player_limit_ = std::min(player_limit_ * 17 / 16 + 1, Interest::usual_player_limit);
}

}  // namespace shrapnel::server
