#include "client/time_sync.hpp"

#include <gtest/gtest.h>

namespace shrapnel::client {
namespace {

// The snapshot that starts a match may be one that cannot be applied, so that its trip is not recorded.
TEST(TimeSync, TheFirstEstimateHoldsUntilASnapshotIsRecorded) {
    const Time start{1h};
    for (const Tick tick : {Tick{0}, Tick{ticks_in(24h)}, protocol::last_tick}) {
        TimeSync sync{start, tick, 100ms};
        const std::int64_t view_age = sync.view_age();
        sync.update(start + 10ms, {});
        EXPECT_LE(std::abs(sync.view_age() - view_age), 1);
        EXPECT_GT(sync.interpolation_delay(), 0ms);
        EXPECT_LE(sync.interpolation_delay(), protocol::max_interpolation_delay);
    }
}

}  // namespace
}  // namespace shrapnel::client
