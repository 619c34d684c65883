#include "engine/measure/histogram.hpp"

#include <algorithm>
#include <cmath>

namespace shrapnel::inline engine {
namespace {

constexpr double growth = 1.02;
constexpr Duration smallest = 1us;

}  // namespace

void Histogram::add(Duration sample) {
    const double ratio = seconds_in(std::max(sample, smallest)) / seconds_in(smallest);
    const auto bucket = static_cast<std::size_t>(std::ceil(std::log(ratio) / std::log(growth)));
    ++buckets_[std::min(bucket, buckets_.size() - 1)];
    ++count_;
    sum_ += sample;
}

Duration Histogram::percentile(double share) const {
    std::uint64_t below = 0;
    for (std::size_t bucket = 0; bucket < buckets_.size() && count_ > 0; ++bucket) {
        below += buckets_[bucket];
        if (static_cast<double>(below) >= share * static_cast<double>(count_)) {
            return std::chrono::duration_cast<Duration>(smallest * std::pow(growth, bucket));
        }
    }
    return {};
}

}  // namespace shrapnel::inline engine
