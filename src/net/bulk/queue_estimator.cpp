#include "net/bulk/queue_estimator.hpp"

#include <algorithm>
#include <cmath>

namespace shrapnel::net {

void QueueEstimator::add(Time now, Duration round_trip) {
    constexpr Duration period = 10s;
    constexpr int differences_averaged = 16;
    if (now >= period_end_) {
        last_period_min_ = period_min_;
        period_min_ = Duration::max();
        period_end_ = now + period;
    }
    period_min_ = std::min(period_min_, round_trip);
    interval_min_ = std::min(interval_min_, round_trip);
    ++interval_samples_;

    if (last_sample_) {
        differences_ = std::min(differences_ + 1, differences_averaged);
        jitter_ += (std::chrono::abs(round_trip - *last_sample_) - jitter_) / differences_;
    }
    last_sample_ = round_trip;
}

// Jitter in two directions adds up to a triangular distribution. The least of n samples from that exceeds its
// lower end by an amount that shrinks with the square root of n.
QueueEstimator::Reading QueueEstimator::take_reading() {
    constexpr double jitters_for_one_sample = 4;
    const double jitters = jitters_for_one_sample / std::sqrt(interval_samples_);
    const Reading reading{.delay = interval_min_ - min_round_trip(),
                          .noise = std::chrono::duration_cast<Duration>(jitter_ * jitters)};
    interval_min_ = Duration::max();
    interval_samples_ = 0;
    return reading;
}

Duration QueueEstimator::min_round_trip() const {
    return std::min(period_min_, last_period_min_);
}

}  // namespace shrapnel::net
