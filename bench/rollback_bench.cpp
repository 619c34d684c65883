// Saving, loading and advancing a ball world in live play of two against two.
#include <benchmark/benchmark.h>

#include "engine/state/rollback.hpp"
#include "support/memory_files.hpp"
#include "support/seeded_match.hpp"

namespace shrapnel {
namespace {

namespace ball = game::ball;
using Engine = Rollback<ball::World, ball::Inputs>;

// Bots' play with no time limit. The pauses are cut to a tick, so that they do not make it look cheap.
struct Played {
    explicit Played(std::size_t ticks) {
        match.pitch.tuning.countdown_ms = match.pitch.tuning.restart_ms = match.pitch.tuning.goal_ms = 0;
        worlds.push_back(match.start());
        while (inputs.size() < ticks) {
            ball::World world = worlds.back();
            match.step(world, inputs.emplace_back(match.next_input(world)));
            worlds.push_back(world);
        }
    }

    auto stepper() const {
        return [this](ball::World& world, const ball::Inputs& input) { match.step(world, input); };
    }

    // From `first`, with `count` ticks saved.
    Engine engine(std::int64_t first, std::int64_t count) const {
        Engine rollback{Tick{first}, worlds[first], count};
        while (rollback.can_advance()) rollback.advance(inputs[rollback.predicted().count], stepper());
        return rollback;
    }

    test::SeededBall match{test::rules_of(test::MemoryFiles::assets(), game::ModeId::ball), 1};
    std::vector<ball::Inputs> inputs;
    std::vector<ball::World> worlds;
};

void save(benchmark::State& state) {
    Played played{9600};
    ball::World live = played.worlds.back();
    for (std::size_t tick = 0; state.KeepRunning(); tick = (tick + 1) % 31) {
        benchmark::DoNotOptimize(live);
        benchmark::DoNotOptimize(played.worlds[tick] = live);
    }
    state.counters["bytes"] = sizeof live;
}

void load(benchmark::State& state) {
    const Played played{9600};
    ball::World live;
    for (std::size_t tick = 0; state.KeepRunning(); tick = (tick + 1) % 31)
        benchmark::DoNotOptimize(live = played.worlds[tick]);
}

void advance(benchmark::State& state) {
    const Played played{9600};
    ball::World world;
    for (std::size_t tick = 0; state.KeepRunning(); tick = (tick + 1) % played.inputs.size()) {
        if (tick == 0) world = played.worlds[0];
        played.match.step(world, played.inputs[tick]);
    }
}

void replay(benchmark::State& state, std::int64_t first, std::int64_t count) {
    const Played played{static_cast<std::size_t>(first + count)};
    Engine rollback = played.engine(first, count);
    while (state.KeepRunning())
        rollback.confirm(Tick{first}, [](ball::World&) { return true; }, played.stepper());
    if (rollback.state(rollback.predicted()) != played.worlds.back())
        state.SkipWithError("the replay went astray");
    const auto in_play =
        std::ranges::count(std::span{played.worlds}.last(count), ball::Stage::play, &ball::World::stage);
    state.counters["ticks_in_play"] = static_cast<double>(in_play);
}

// A little over, so that 9,600 of them are play.
void replay_160_seconds(benchmark::State& state) {
    replay(state, 0, 9660);
}
// The same work at different ages of a match.
void replay_10_seconds_from_minute(benchmark::State& state) {
    replay(state, state.range(0) * 3600, 600);
}

BENCHMARK(save);
BENCHMARK(load);
BENCHMARK(advance);
BENCHMARK(replay_160_seconds)->Unit(benchmark::kMillisecond);
BENCHMARK(replay_10_seconds_from_minute)->Arg(0)->Arg(1)->Arg(10)->Arg(60)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace shrapnel

BENCHMARK_MAIN();  // NOLINT(modernize-avoid-c-arrays)
