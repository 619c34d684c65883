#include "server/replication/send_budget.hpp"

#include <algorithm>
#include <utility>

namespace shrapnel::server {

void SendBudget::sample(Duration round_trip) {
    recent_ = std::min(recent_, round_trip);
    longest_ = std::max(longest_, round_trip);
}

std::size_t SendBudget::allow(std::size_t ceiling) {
    if (++frames_ % frames_per_review == 0) review(ceiling);
    const std::size_t income = std::min(per_frame_, ceiling);
    credit_ = std::min(credit_ + income, std::max(income, min_datagram));
    if (credit_ >= min_datagram) return credit_;
    wanted_more_ = true;
    return 0;
}

void SendBudget::spend(std::size_t bytes, bool wanted_more) {
    credit_ -= std::min(credit_, bytes);
    wanted_more_ = wanted_more_ || wanted_more;
}

void SendBudget::review(std::size_t ceiling) {
    constexpr std::size_t floor = 48;
    const Duration recent = std::exchange(recent_, Duration::max());
    if (frames_ % (std::int64_t{frames_per_review} * reviews_per_era) == 0) {
        last_era_ = std::exchange(this_era_, Duration::max());
    }
    if (recent == Duration::max()) return;
    this_era_ = std::min(this_era_, recent);
    spread_ += (std::min<Duration>(std::exchange(longest_, {}) - recent, 100ms) - spread_) / 8;
    const Duration queue_allowed = 35ms + spread_ * 3 / 4;
    const Duration queue = recent - std::min(this_era_, last_era_);

    // Only a queue that is still growing calls for less: one that drains, or a longer line, does not.
    if (queue > queue_allowed && queue > last_queue_ + 5ms) {
        per_frame_ = std::max(per_frame_ * 3 / 4, floor);
        shrunk_ = true;
    } else if (queue < queue_allowed && (wanted_more_ || per_frame_ < 2 * min_datagram)) {
        per_frame_ = std::min(per_frame_ + (shrunk_ ? 6 : per_frame_ / 4), std::max(ceiling, floor));
        shrunk_ = shrunk_ && per_frame_ < ceiling;
    }
    last_queue_ = queue;
    wanted_more_ = false;
}

}  // namespace shrapnel::server
