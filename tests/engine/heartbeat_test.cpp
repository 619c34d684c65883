#include "engine/measure/heartbeat.hpp"

#include <gtest/gtest.h>

namespace shrapnel {
namespace {

TEST(WaitInSlices, GivesUpAfterTheTimeoutOfItsOwnWaiting) {
    Duration waited{};
    EXPECT_FALSE(wait_in_slices(2s, [&](Duration slice) {
        waited += slice;
        return false;
    }));
    EXPECT_EQ(waited, 2s);
}

TEST(WaitInSlices, AStopOfTheProcessDoesNotUseUpTheTimeout) {
    Time now;
    EXPECT_TRUE(wait_in_slices(2s, [&](Duration slice) {
        now += now == Time{} ? 20s : slice;
        return now >= Time{21s};
    }));
}

}  // namespace
}  // namespace shrapnel
