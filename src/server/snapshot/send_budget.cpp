#include "server/snapshot/send_budget.hpp"

#include <algorithm>
#include <utility>

namespace shrapnel::server {
namespace {

constexpr std::int64_t frames_per_review = 4;
constexpr std::int64_t frames_per_window = 400;
constexpr std::size_t min_per_frame = 48;
constexpr std::size_t recovery_step = 6;  // In bytes per frame, for each review.
constexpr Duration base_queue_allowance = 35ms;
constexpr Duration min_queue_growth = 5ms;
constexpr Duration max_jitter_sample = 100ms;

}  // namespace

void SendBudget::sample(Duration round_trip) {
    shortest_ = std::min(shortest_, round_trip);
    longest_ = std::max(longest_, round_trip);
}

std::size_t SendBudget::allow(std::size_t ceiling, std::size_t wanted) {
    ++frames_;
    if (frames_ % frames_per_window == 0)
        last_window_minimum_ = std::exchange(window_minimum_, Duration::max());
    if (frames_ % frames_per_review == 0) review(ceiling);

    // Credit is saved up only as far as the next datagram, so there is never a burst.
    const std::size_t added = income(ceiling);
    const std::size_t saving_for =
        wanted > added ? std::min(wanted + added, (max_interval + 1) * added) : added;
    credit_ = std::min(credit_ + added, std::max(saving_for, min_datagram));
    if (credit_ >= min_datagram && (credit_ >= wanted || overdue())) return credit_;
    wanted_more_ = true;
    return 0;
}

void SendBudget::spend(std::size_t bytes, bool wanted_more) {
    last_sent_frame_ = frames_;
    largest_sent_ = std::max(largest_sent_, bytes);
    credit_ -= std::min(credit_, bytes);
    wanted_more_ = wanted_more_ || wanted_more;
}

// Keeps the queue at the link's bottleneck short, while using what the link has. It runs five times a second.
//
// The queue's delay is the shortest recent round trip, less that of the empty link. Minima are used because
// jitter delays only some datagrams, while a queue delays all of them. The allowance grows with the jitter
// too.
//
// If the delay is over the allowance and still growing, the budget is cut by a quarter. A queue that is
// already draining needs no further cut. If the delay is under the allowance and there was more to send, the
// budget grows: by a quarter until the first cut, and in small steps after it, as TCP's window does.
void SendBudget::review(std::size_t ceiling) {
    if (shortest_ == Duration::max()) return;  // Nothing has come back since the last review.
    window_minimum_ = std::min(window_minimum_, shortest_);
    jitter_ += (std::min(longest_ - shortest_, max_jitter_sample) - jitter_) / 8;
    // A datagram that was saved up for takes several frames to pass the bottleneck, with no queue at all.
    // Only half of that time is excused, because it delays the player like a queue does.
    const auto saved_up = static_cast<std::int64_t>(
        largest_sent_ - std::min(largest_sent_, std::max(per_frame_, min_datagram)));
    const Duration passage = frame_duration * saved_up / static_cast<std::int64_t>(per_frame_);
    const Duration allowance = base_queue_allowance + std::max(jitter_ * 3 / 4, passage / 2);
    const Duration queue_delay = shortest_ - std::min(window_minimum_, last_window_minimum_);

    if (queue_delay > allowance && queue_delay > last_queue_delay_ + min_queue_growth) {
        per_frame_ = std::max(per_frame_ * 3 / 4, min_per_frame);
        congested_ = true;
    } else if (queue_delay < allowance && (wanted_more_ || per_frame_ < 2 * min_datagram)) {
        const std::size_t growth = congested_ ? recovery_step : per_frame_ / 4;
        per_frame_ = std::min(per_frame_ + growth, std::max(ceiling, min_per_frame));
        congested_ = congested_ && per_frame_ < ceiling;
    }
    last_queue_delay_ = queue_delay;
    shortest_ = Duration::max();
    longest_ = {};
    largest_sent_ = 0;
    wanted_more_ = false;
}

}  // namespace shrapnel::server
