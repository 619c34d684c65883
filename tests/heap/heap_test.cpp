// What the server takes from the heap. It is a program of its own because counting replaces operator new.
#include <gtest/gtest.h>

#include <thread>

#include "platform/native/worker_thread.hpp"
#include "support/campaign_play.hpp"
#include "support/churn.hpp"
#include "support/heap_count.hpp"

namespace shrapnel::test {
namespace {

// Runs the arena for so long, and returns how often its server allocated.
std::int64_t server_allocations_in(Arena& arena, Duration time) {
    std::int64_t taken = 0;
    std::int64_t calls = 0;
    const auto uncounted = std::exchange(arena.around_server, [&](const std::function<void()>& work) {
        const std::int64_t before = heap_count().allocations;
        work();
        taken += heap_count().allocations - before;
        ++calls;
    });
    const std::int64_t by_anyone = heap_count().allocations;
    arena.run_for(time);
    arena.around_server = uncounted;
    EXPECT_GT(calls, time / frame_duration * std::ssize(arena.guests));
    EXPECT_GT(heap_count().allocations, by_anyone) << "nothing is being counted";
    return taken;
}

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
    Arena arena{{.link = poor_link,
                 .map = map,
                 .variables = {{"sv_mode", mode},
                               {"sv_bots", std::to_string(bots)},
                               {"sv_max_players", "200"},
                               {"sv_capture_limit", "0"}},
                 .tune = [](game::Tuning& tuning) { tuning.ball.match_seconds = 0; }}};
    for (int guest = 0; guest < guests; ++guest) arena.add("Guest", {.headless = true}).roam(true);
    arena.run_for(90s);
    const std::uint64_t kills = arena.server.counters().kills;
    EXPECT_EQ(server_allocations_in(arena, 20s), 0);
    EXPECT_TRUE(arena.server.match().state().mode == game::ModeId::ball ||
                arena.server.counters().kills > kills);
}

INSTANTIATE_TEST_SUITE_P(Server, SteadyFrames,
                         testing::Values(Load{"dm", "pit", 24, 8}, Load{"tdm", "frost", 70, 10},
                                         Load{"ctf", "bastion", 8, 2}, Load{"ball", "pitch", 5, 0}),
                         [](const auto& load) { return load.param.mode; });

class SteadyFights : public testing::TestWithParam<std::string> {};

// Waves grow and enemies wake all the time, so here a short warm-up must do. Nobody is let die, because the
// end of a round is no steady frame.
TEST_P(SteadyFights, TakeNothingFromTheHeap) {
    Arena arena{{.link = poor_link, .map = "", .variables = {{"sv_mode", GetParam()}, {"sv_bots", "2"}}}};
    for (int guest = 0; guest < 4; ++guest) arena.add("Guest", {.headless = true}).roam(true);
    arena.run_for(3s);
    const protocol::MatchId match = arena.server.match().id();
    arena.after_frame = [&] { keep_the_fight_going(arena.server.match()); };
    arena.run_for(2s);
    const std::uint64_t kills = arena.server.counters().kills;
    const Duration time = GetParam() == "coop" ? 3min : 20s;
    EXPECT_EQ(server_allocations_in(arena, time), 0);
    EXPECT_GT(arena.server.counters().kills, kills + 10);
    EXPECT_EQ(arena.server.match().id(), match);
    EXPECT_EQ(arena.server.match().phase(), protocol::Phase::playing);
}

INSTANTIATE_TEST_SUITE_P(Server, SteadyFights, testing::Values("coop", "campaign"),
                         [](const auto& mode) { return mode.param; });

// The helper runs inline, so that its allocations are counted too.
TEST(SteadyCrowd, TakesNothingFromTheHeapOnTwoWorkers) {
    Arena arena{{.link = good_link,
                 .map = "wastes",
                 .variables = {{"sv_max_players", "200"}, {"sv_max_per_ip", "0"}, {"sv_threads", "2"}}}};
    for (int guest = 0; guest < 130; ++guest) arena.add("Guest", {.headless = true}).roam(true);
    arena.run_for(10s);
    ASSERT_EQ(arena.server.threads(), 2);
    EXPECT_EQ(server_allocations_in(arena, 10s), 0);
}

TEST(SteadyCrowd, WakingRealThreadsTakesNothingFromTheHeap) {
    WorkerTeam team{platform::WorkerThread::make};
    std::atomic<int> started = 0;
    // Neither task ends before the other has begun, so the helper takes part in every round.
    const WorkerTeam::Work meet = [&](std::size_t, std::size_t) {
        for (++started; started % 2 != 0;) std::this_thread::yield();
    };
    const auto run_rounds = [&] {
        for (int round = 0; round < 100; ++round) {
            started = 0;
            team.run(2, 2, meet);
        }
    };
    run_rounds();
    const std::int64_t before = heap_count().allocations;
    run_rounds();
    EXPECT_EQ(heap_count().allocations, before);
}

// bench/soak.cpp does the same for a day.
TEST(Soak, HalfAnHourOfComingAndGoingHoldsNoMoreMemory) {
    Arena arena{{.link = good_link, .variables = {{"sv_bots", "2"}}}};
    Rng rng{1};
    churn(arena, rng);
    const std::int64_t before = heap_count().bytes_held;
    churn(arena, rng);
    churn(arena, rng);
    EXPECT_LT(heap_count().bytes_held - before, before / 80);
}

}  // namespace
}  // namespace shrapnel::test
