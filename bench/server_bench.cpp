// The server's hot paths, and whole frames with real clients in virtual time, where only the server's work is
// timed and there are no sockets.
#include <benchmark/benchmark.h>

#include "engine/state/grid.hpp"
#include "game/step.hpp"
#include "platform/clock.hpp"
#include "server/snapshot/snapshot_builder.hpp"
#include "support/arena.hpp"

namespace shrapnel {
namespace {

test::ArenaOptions open_to_all(const std::string& map, int bots = 0) {
    return {
        .map = map,
        .variables = {{"sv_max_players", "4096"}, {"sv_max_per_ip", "0"}, {"sv_bots", std::to_string(bots)}}};
}

void grid_build_and_query(benchmark::State& state) {
    Rng rng{1};
    std::vector<Point> places(static_cast<std::size_t>(state.range(0)));
    for (Point& place : places) place = {rng.between(0, 7168), rng.between(0, 7168)};
    Grid grid;
    while (state.KeepRunning()) {
        grid.build(places.size(), [&](std::size_t item) { return Box::at(places[item]); });
        std::size_t sum = 0;
        for (const Point place : places)
            grid.each(Box::at(place).grown(64), [&](std::size_t item) { sum += item; });
        benchmark::DoNotOptimize(sum);
    }
}

void seal_and_open(benchmark::State& state) {
    const net::Entropy starts_libsodium{{}};
    Bytes plain(static_cast<std::size_t>(state.range(0)));
    Bytes sealed(plain.size() + net::tag_bytes);
    while (state.KeepRunning()) {
        net::seal({}, 1, {}, plain, sealed);
        benchmark::DoNotOptimize(net::unseal({}, 1, {}, sealed, plain));
    }
}

void step_with_bots(benchmark::State& state) {
    test::Arena arena{open_to_all("wastes", 256)};
    arena.run_for(10s);
    game::World world = arena.world();
    game::StepCaches caches;
    while (state.KeepRunning()) step(world, arena.server.match().rules(), caches);
}

// For one viewer among 64 bots, who acknowledges at once.
void observe_and_write_snapshot(benchmark::State& state) {
    test::Arena arena{open_to_all("pit", 64)};
    server::SnapshotBuilder builder{game::ActorId{100}};
    server::SnapshotBuilder::Scratch scratch;
    std::size_t bytes = 0;
    while (state.KeepRunning()) {
        state.PauseTiming();
        arena.run_until([&, before = arena.world().tick] { return arena.world().tick > before; });
        state.ResumeTiming();
        const server::SnapshotHistory& frames = arena.snapshot_history();
        builder.observe(frames, {320, 176}, server::Interest::usual_player_limit, scratch);
        bytes += builder.write(frames, {}, 484, scratch).payload.size();
        builder.acknowledge({wrap(arena.world().tick)});
    }
    state.counters["bytes"] = {static_cast<double>(bytes), benchmark::Counter::kAvgIterations};
}

void frame(benchmark::State& state, const std::string& map) {
    test::Arena arena{open_to_all(map)};
    for (int guest = 0; guest < state.range(0); ++guest) {
        arena.add(fmt::format("Guest {}", guest), {.headless = true}).roam(true);
        if (guest % 16 == 15) arena.run_for(frame_duration);
    }
    arena.run_for(4s);
    FrameTimer& timer = arena.server.timer() = FrameTimer{platform::now};
    arena.around_server = [&](const std::function<void()>& work) {
        timer.begin(FramePhase::decode);
        work();
        timer.begin(FramePhase::idle);
    };
    FrameHistograms times;
    while (state.KeepRunning()) {
        arena.run_until([&, before = arena.world().tick] { return arena.world().tick > before; });
        const FrameTimes last = timer.take_frame();
        times.add(last);
        state.SetIterationTime(seconds_in(last.total()));
    }
    state.counters["players"] = static_cast<double>(arena.server.sessions().size());
    for (std::size_t phase = 0; phase < frame_phase_names.size(); ++phase)
        state.counters[frame_phase_names[phase]] = {1000 * seconds_in(times.phases[phase].sum()),
                                                    benchmark::Counter::kAvgIterations};
}

BENCHMARK(grid_build_and_query)->Arg(1000)->Arg(4096)->Unit(benchmark::kMicrosecond);
BENCHMARK(seal_and_open)->Arg(40)->Arg(200)->Arg(500);
BENCHMARK(step_with_bots)->Unit(benchmark::kMicrosecond);
BENCHMARK(observe_and_write_snapshot)->Iterations(2000)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(frame, wastes, "wastes")
    ->Arg(1000)
    ->Arg(1500)
    ->Arg(2000)
    ->Arg(3000)
    ->Arg(4096)
    ->Iterations(40)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace shrapnel

BENCHMARK_MAIN();  // NOLINT(modernize-avoid-c-arrays)
