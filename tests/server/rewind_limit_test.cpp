#include "server/snapshot/rewind_limit.hpp"

#include <gtest/gtest.h>

namespace shrapnel::server {
namespace {

using game::ViewTime;

class RewindLimit : public testing::Test {
protected:
    RewindLimit() {
        for (Tick past; past < tick; past = past + ticks_per_frame) history.record(past);
    }

    // How many milliseconds into the past the shot may reach.
    std::optional<std::int64_t> held(const ViewTime& claimed, Duration estimate, Duration cap = 500ms) const {
        const auto view = clamp_rewind(claimed, tick, estimate, cap, history);
        if (!view) return std::nullopt;
        return milliseconds_in(duration_of(tick.count * 16 - view->moment()) / 16);
    }

    ViewTime ago(Duration age) const { return ViewTime::at(tick.count * 16 - ticks_in(age * 16)); }

    Tick tick{301};
    game::LagCompensation history;
};

TEST_F(RewindLimit, TakesAnHonestViewAsItIs) {
    const ViewTime across_a_gap{Tick{282}, 2, 70};
    EXPECT_EQ(clamp_rewind(across_a_gap, tick, 200ms, 500ms, history), across_a_gap);
}

TEST_F(RewindLimit, StaysWithin100MsOfTheEstimateAndWithinTheCap) {
    EXPECT_EQ(held(ago(450ms), 200ms), 300);
    EXPECT_EQ(held(ago(50ms), 300ms), 200);
    EXPECT_EQ(held(ago(700ms), 700ms), 500);
    EXPECT_EQ(held(ago(200ms), 200ms, 0ms), std::nullopt);
}

TEST_F(RewindLimit, DoesNotExtrapolateFartherThanAClientMay) {
    const ViewTime stretched{Tick{270}, 1, 280};
    EXPECT_EQ(clamp_rewind(stretched, tick, 200ms, 500ms, history), ViewTime::at(stretched.moment()));
}

}  // namespace
}  // namespace shrapnel::server
