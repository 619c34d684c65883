// What the server takes from the heap. It is a program of its own because counting replaces operator new.
#include <gtest/gtest.h>

#include "support/churn.hpp"
#include "support/heap_count.hpp"

namespace shrapnel::test {
namespace {

struct Load {
    const char* mode;
    const char* map;
    int guests;
    int bots;
};

class SteadyFrames : public testing::TestWithParam<Load> {};

// Lists keep the most room that they have needed, so it warms up first.
TEST_P(SteadyFrames, TakeNothingFromTheHeap) {
    const auto& [mode, map, guests, bots] = GetParam();
    Arena arena{
        {.link = poor_link,
         .map = map,
         .variables = {{"sv_mode", mode}, {"sv_bots", std::to_string(bots)}, {"sv_max_players", "200"}},
         .tune = [](game::Tuning& tuning) { tuning.ball.match_seconds = 0; }}};
    for (int guest = 0; guest < guests; ++guest) arena.add("Guest", {.headless = true}).roam(true);
    arena.run_for(90s);
    std::int64_t taken = 0;
    std::int64_t calls = 0;
    arena.around_server = [&](const std::function<void()>& work) {
        const std::int64_t before = heap_count().allocations;
        work();
        taken += heap_count().allocations - before;
        ++calls;
    };
    const std::int64_t by_anyone = heap_count().allocations;
    const std::uint64_t kills = arena.server.counters().kills;
    arena.run_for(20s);
    EXPECT_EQ(taken, 0);
    EXPECT_GT(calls, 400 * guests);
    EXPECT_GT(heap_count().allocations, by_anyone) << "nothing is being counted";
    EXPECT_TRUE(arena.server.match().state().mode == game::ModeId::ball ||
                arena.server.counters().kills > kills);
}

INSTANTIATE_TEST_SUITE_P(Server, SteadyFrames,
                         testing::Values(Load{"dm", "pit", 24, 8}, Load{"tdm", "frost", 70, 10},
                                         Load{"ball", "pitch", 5, 0}),
                         [](const auto& load) { return load.param.mode; });

// bench/soak.cpp does the same for a day.
TEST(Soak, HalfAnHourOfComingAndGoingHoldsNoMoreMemory) {
    Arena arena{{.link = good_link, .variables = {{"sv_bots", "2"}}}};
    Rng rng{1};
    churn(arena, rng);
    const std::int64_t before = heap_count().bytes_held;
    churn(arena, rng);
    churn(arena, rng);
    EXPECT_LT(heap_count().bytes_held - before, before / 20);
}

}  // namespace
}  // namespace shrapnel::test
