#include "engine/measure/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shrapnel::inline engine {
namespace {

constexpr double growth = 1.02;
constexpr Duration smallest = 1us;

std::size_t bucket_of(Duration sample, std::size_t buckets) {
    const double ratio = seconds_in(std::max(sample, smallest)) / seconds_in(smallest);
    return std::min(static_cast<std::size_t>(std::ceil(std::log(ratio) / std::log(growth))), buckets - 1);
}

}  // namespace

std::uint64_t Histogram::count_up_to(Duration edge) const {
    return std::accumulate(buckets_.begin(), buckets_.begin() + bucket_of(edge, buckets_.size()) + 1,
                           std::uint64_t{0});
}

void Histogram::add(Duration sample) {
    ++buckets_[bucket_of(sample, buckets_.size())];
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
