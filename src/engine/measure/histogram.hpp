// Percentiles of durations, in constant memory however long the program runs.
#pragma once

#include <array>
#include <cstdint>

#include "engine/time.hpp"

namespace shrapnel::inline engine {

// Buckets are 2% wide, from a microsecond to over a minute.
class Histogram {
public:
    void add(Duration sample);
    std::uint64_t count() const { return count_; }
    // Counts the samples up to `edge`, accurate to one bucket.
    std::uint64_t count_up_to(Duration edge) const;
    Duration sum() const { return sum_; }
    // The upper edge of the bucket below which `share` of the samples lie; zero without samples.
    Duration percentile(double share) const;

private:
    std::array<std::uint64_t, 920> buckets_{};
    std::uint64_t count_ = 0;
    Duration sum_{};
};

}  // namespace shrapnel::inline engine
