#include "net/bulk/congestion_control.hpp"

#include <algorithm>

namespace shrapnel::net {
namespace {

constexpr double min_chunk_rate = 4;

}  // namespace

// The rate alone would keep filling a queue for a whole round trip, until the delay was measured. The window
// follows the measured throughput, so it caps the queue at once.
bool CongestionControl::allows(Time now, std::size_t in_flight) const {
    return next_send_ <= now && static_cast<double>(in_flight) < window_;
}

void CongestionControl::on_sent(Time now) {
    // A sender that is polled late may catch up by this much.
    constexpr Duration max_burst = 10ms;
    next_send_ = std::max(next_send_, now - max_burst) + std::chrono::duration_cast<Duration>(1s / rate_);
}

void CongestionControl::on_round_trip(Time now, Duration round_trip) {
    smoothed_rtt_ = (7 * smoothed_rtt_.value_or(round_trip) + round_trip) / 8;
    queue_.add(now, round_trip);
}

// The fallback for a router whose queue is too short to show as delay. A batch with much more loss than usual
// cuts the rate. Only the other batches update the usual loss, so congestion never comes to look normal.
void CongestionControl::on_outcome(bool lost) {
    constexpr int batch_size = 64;
    constexpr double max_usual_loss = 0.25;
    constexpr double tolerated_excess = 0.12;
    constexpr double backoff = 0.8;
    constexpr double batches_averaged = 16;

    ++interval_outcomes_;
    ++batch_outcomes_;
    if (lost) ++batch_losses_;
    if (batch_outcomes_ < batch_size) return;

    const double loss = static_cast<double>(batch_losses_) / batch_outcomes_;
    batch_outcomes_ = 0;
    batch_losses_ = 0;
    const double usual = usual_loss_.value_or(std::min(loss, max_usual_loss));
    if (loss > usual + tolerated_excess) {
        rate_ = std::max(rate_ * backoff, min_chunk_rate);
        slow_start_ = false;
        usual_loss_ = usual;
    } else {
        usual_loss_ = std::min(usual + (loss - usual) / batches_averaged, max_usual_loss);
    }
}

// Ends a measurement interval once it has lasted a round trip and has enough samples, and sets the rate and
// the window for the next one.
//
// With more delay than the tolerated queue and the jitter can explain, the
// rate drops below the measured throughput so that the queue drains. Otherwise it grows: quickly in slow
// start, and gently after the first sign of congestion. It does not grow while it is far above the
// throughput, because then something else limits the sender and the rate has not been tested.
//
// The cost is that the stream yields to any loss-based flow on the same link, and that it runs slowly for up
// to 20 s if the path's own delay rises during a transfer.
void CongestionControl::adjust(Time now) {
    constexpr Duration min_interval = 60ms;
    constexpr int min_outcomes = 4;
    constexpr int jitters_in_mean_delay = 2;  // How far the mean round trip is above the least.
    constexpr double drain_share = 0.85;      // The new rate, as a share of the throughput.
    constexpr double deepest_cut = 0.4;
    constexpr double shallowest_cut = 0.9;
    constexpr double max_rate_over_throughput = 2;
    constexpr double slow_start_growth = 1.5;
    constexpr double late_slow_start_growth = 1.1;  // Used once half of the tolerated queue has formed.
    constexpr double steady_growth = 1.05;
    constexpr Duration ack_delay = 15ms;
    constexpr double min_window = 2;
    constexpr double slow_start_window_gain = 1.5;
    constexpr double steady_window_gain = 1.25;

    if (!interval_start_) interval_start_ = now;
    const Duration elapsed = now - *interval_start_;
    const bool has_samples = queue_.has_samples() && interval_outcomes_ >= min_outcomes;
    if (!has_samples || elapsed < std::max(round_trip(), min_interval)) return;

    // Lost chunks count too, so that random loss does not shrink the window.
    const double throughput = interval_outcomes_ / seconds_in(elapsed);
    const auto [delay, noise] = queue_.take_reading();
    const Duration queue = delay - noise;
    if (queue > tolerated_queue) {
        rate_ = std::clamp(throughput * drain_share, rate_ * deepest_cut, rate_ * shallowest_cut);
        slow_start_ = false;
    } else if (rate_ < max_rate_over_throughput * throughput) {
        if (slow_start_) {
            rate_ *= queue < tolerated_queue / 2 ? slow_start_growth : late_slow_start_growth;
        } else {
            rate_ = rate_ * steady_growth + 1;
        }
    }
    rate_ = std::max(rate_, min_chunk_rate);

    // The window is the bandwidth-delay product, with a margin that lets the throughput grow.
    const double gain = slow_start_ ? slow_start_window_gain : steady_window_gain;
    const double bandwidth = std::max(throughput, previous_throughput_);
    const Duration in_flight_for =
        queue_.min_round_trip() + jitters_in_mean_delay * queue_.jitter() + tolerated_queue + ack_delay;
    window_ = min_window + gain * bandwidth * seconds_in(in_flight_for);

    previous_throughput_ = throughput;
    interval_start_ = now;
    interval_outcomes_ = 0;
}

}  // namespace shrapnel::net
