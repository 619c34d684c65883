// The running mean of a noisy delay, and how far samples stray from it.
#pragma once

#include "engine/time.hpp"

namespace shrapnel::inline engine {

class JitterMeter {
public:
    // A sample this far from the mean tells of a new situation, not of jitter.
    static constexpr Duration jump = 600ms;

    void add(Duration sample) {
        if (samples_ == 0 || std::chrono::abs(sample - mean_) > jump) {
            *this = {};
            mean_ = sample;
        }
        // A plain average at first, so that the first sample does not weigh for long.
        samples_ = samples_ < memory ? samples_ + 1 : memory;
        const Duration error = sample - mean_;
        mean_ += error / (samples_ < memory / 2 ? samples_ : memory / 2);
        deviation_ += (std::chrono::abs(error) - deviation_) / samples_;
    }

    bool empty() const { return samples_ == 0; }
    bool settled() const { return samples_ == memory; }
    Duration mean() const { return mean_; }
    Duration deviation() const { return deviation_; }

private:
    static constexpr int memory = 32;
    int samples_ = 0;
    Duration mean_{};
    Duration deviation_{};
};

}  // namespace shrapnel::inline engine
