#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "engine/math/angle.hpp"
#include "engine/math/rng.hpp"
#include "engine/measure/histogram.hpp"
#include "engine/measure/rate_limit.hpp"
#include "engine/state/ring.hpp"

namespace shrapnel {
namespace {

TEST(Angle, AgreesWithFloatingPointAndComesBackFromItsVector) {
    for (std::int32_t steps = 0; steps < Angle::turn; ++steps) {
        const Vec2 vector = polar(Angle::of(steps), 256_px);
        const double radians = steps * 2 * std::numbers::pi / Angle::turn;
        ASSERT_NEAR(vector.x.raw, 65536 * std::cos(radians), 0.6);
        ASSERT_NEAR(vector.y.raw, 65536 * std::sin(radians), 0.6);
        ASSERT_EQ(angle_of(vector).raw, steps);
    }
    EXPECT_EQ(Angle{5} - Angle{4090}, 11);
    EXPECT_EQ(angle_of({}), Angle{});
}

TEST(Fixed, TheRootIsRoundedDown) {
    Rng rng{1};
    for (int sample = 0; sample < 2000; ++sample) {
        const auto value = static_cast<std::int64_t>(rng.next() >> rng.between(3, 63));
        const std::int64_t root = isqrt(value);
        ASSERT_LE(root * root, value);
        ASSERT_GT((root + 1) * (root + 1), value);
    }
}

TEST(Fixed, ApproachNeverOvershootsAndIsAlikeBothWays) {
    EXPECT_EQ(approach({}, {3_px, 4_px}, 9_px), (Vec2{3_px, 4_px}));
    EXPECT_EQ(approach({}, {30_px, 40_px}, 5_px), (Vec2{3_px, 4_px}));
    EXPECT_EQ(approach({}, {-31_px, -47_px}, 1_px), approach({}, {31_px, 47_px}, 1_px) * -1);
}

TEST(Time, TicksSurviveConversionAndWrapping) {
    for (const std::int64_t count : {-7LL, 0LL, 1LL, 2LL, 65'535LL, 65'536LL, 1LL << 35}) {
        EXPECT_EQ(ticks_in(duration_of(count)), count);
        EXPECT_EQ(unwrap(wrap(Tick{count}), Tick{count + 30'000}), Tick{count});
        EXPECT_EQ(unwrap(wrap(Tick{count}), Tick{count - 30'000}), Tick{count});
    }
    EXPECT_EQ(duration_of(ticks_per_frame), frame_duration);
}

TEST(Ring, ForgetsWhatWasOverwritten) {
    Ring<int, 4> ring;
    EXPECT_EQ(ring.find(0), nullptr);
    ring.claim(-1) = 7;
    EXPECT_EQ(*ring.find(-1), 7);
    ring.claim(3) = 8;
    EXPECT_EQ(ring.find(-1), nullptr);
}

TEST(RateLimit, AllowsABurstThenOnePerInterval) {
    RateLimit limit{3, 1s};
    int allowed = 0;
    for (Time now{}; now < Time{5500ms}; now += 10ms) allowed += limit.allow(now) ? 1 : 0;
    EXPECT_EQ(allowed, 8);
}

TEST(Histogram, PercentilesAreWithinTwoPercent) {
    Histogram histogram;
    EXPECT_EQ(histogram.percentile(0.5), 0ms);
    for (int sample = 1; sample <= 1000; ++sample) histogram.add(sample * 1ms);
    EXPECT_NEAR(seconds_in(histogram.percentile(0.5)), 0.505, 0.005);
    EXPECT_NEAR(seconds_in(histogram.percentile(0.99)), 1.0, 0.01);
}

}  // namespace
}  // namespace shrapnel
