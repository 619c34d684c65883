// The running mean of a noisy delay, and its jitter as the mean absolute deviation.
#pragma once

#include <algorithm>

#include "engine/time.hpp"

namespace shrapnel::inline engine {

// Both figures are exponential moving averages, as in TCP's round-trip estimator, so the meter needs no
// history. The mean follows about the last 16 samples and the deviation about the last 32.
class JitterMeter {
public:
    // A sample this far from the mean shows that the link has changed, and restarts the meter.
    static constexpr Duration restart_threshold = 600ms;

    void add(Duration sample) {
        if (samples_ == 0 || std::chrono::abs(sample - mean_) > restart_threshold) {
            *this = {};
            mean_ = sample;
        }
        // The first samples are weighted equally, so that the very first one does not dominate for long.
        samples_ = std::min(samples_ + 1, max_samples);
        const Duration error = sample - mean_;
        mean_ += error / std::min(samples_, max_samples / 2);
        deviation_ += (std::chrono::abs(error) - deviation_) / samples_;
    }

    bool empty() const { return samples_ == 0; }
    bool settled() const { return samples_ == max_samples; }
    Duration mean() const { return mean_; }
    Duration deviation() const { return deviation_; }

private:
    static constexpr int max_samples = 32;
    int samples_ = 0;
    Duration mean_{};
    Duration deviation_{};
};

}  // namespace shrapnel::inline engine
