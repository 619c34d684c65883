#include "server/snapshot/baselines.hpp"

#include <gtest/gtest.h>

namespace shrapnel::server {
namespace {

class BaselineOfACrate : public testing::Test {
protected:
    // Runs a frame, in which the crate is sent if it is due. Returns whether it was.
    bool run_frame(bool last_snapshot_arrived) {
        crate.unchanged_for = static_cast<std::uint8_t>(std::min(crate.unchanged_for + 1, UINT8_MAX));
        AckMask acknowledged;
        if (last_snapshot_arrived) acknowledged.add_from(1, 1);
        const std::array<std::int32_t, 1> distances{};
        const std::array<std::uint32_t, 1> indexes{};
        baselines_.update({{&crate, 1}, distances, indexes}, InterestArea::max_radius_squared,
                          {1, acknowledged}, scratch_);
        ActorBaseline& baseline = baselines_.actors().front();
        if (baseline.due()) baseline.sent.add();
        return baseline.due();
    }

    Neighbourhood::Actor crate{.id = game::id_of_map_object(0)};

private:
    Baselines baselines_;
    std::vector<ActorBaseline> scratch_;
};

TEST_F(BaselineOfACrate, IsSentUntilItHasArrivedHoweverLongThatTakesAndThenNoMore) {
    EXPECT_TRUE(run_frame(true));
    for (int frame = 0; frame < 300; ++frame) ASSERT_FALSE(run_frame(true)) << frame;
    crate.unchanged_for = 0;
    for (int frame = 0; frame < 300; ++frame) ASSERT_TRUE(run_frame(false)) << frame;
    EXPECT_FALSE(run_frame(true));
}

}  // namespace
}  // namespace shrapnel::server
