// The server's hot paths, and whole frames with real clients in virtual time, where only the server's work is
// timed and there are no sockets.
#include <benchmark/benchmark.h>

#include "engine/state/grid.hpp"
#include "game/step.hpp"
#include "platform/clock.hpp"
#include "platform/native/worker_thread.hpp"
#include "server/snapshot/snapshot_builder.hpp"
#include "support/crowd.hpp"

namespace shrapnel {
namespace {

test::ArenaOptions open_to_all(const std::string& map, int bots = 0) {
    return {
        .map = map,
        .variables = {{"sv_max_players", "4096"}, {"sv_max_per_ip", "0"}, {"sv_bots", std::to_string(bots)}},
        .make_executor = platform::WorkerThread::make};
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

// A crowd on one thread that has played for 4 s, and whose server's work is timed from then on.
class TimedCrowd {
public:
    TimedCrowd(const std::string& map, std::int64_t players) : arena_{open_to_all(map)} {
        test::join_crowd(arena_, players);
        timer_ = FrameTimer{platform::now};
        arena_.around_server = [this](const std::function<void()>& work) {
            timer_.begin(FramePhase::decode);
            work();
            timer_.begin(FramePhase::idle);
        };
    }

    FrameTimes run_frame(int threads) {
        if (*arena_.settings.threads != threads) arena_.set("sv_threads", std::to_string(threads));
        arena_.run_until([this, before = arena_.world().tick] { return arena_.world().tick > before; });
        return timer_.take_frame();
    }
    double players() const { return static_cast<double>(arena_.server.sessions().size()); }

private:
    test::Arena arena_;
    FrameTimer& timer_ = arena_.server.timer();
};

benchmark::Counter mean_ms(Duration sum) {
    return {1000 * seconds_in(sum), benchmark::Counter::kAvgIterations};
}

// The time and the phases are those of a frame on one thread. Every other frame is run on two, so that both
// meet the same match and the same machine.
void frame(benchmark::State& state, const std::string& map) {
    TimedCrowd crowd{map, state.range(0)};
    FrameHistograms times;
    Duration on_two_threads{};
    while (state.KeepRunning()) {
        const FrameTimes on_one = crowd.run_frame(1);
        times.add(on_one);
        state.SetIterationTime(seconds_in(on_one.total()));
        on_two_threads += crowd.run_frame(2).total();
    }
    state.counters["players"] = crowd.players();
    state.counters["two_threads"] = mean_ms(on_two_threads);
    for (std::size_t phase = 0; phase < frame_phase_names.size(); ++phase)
        state.counters[frame_phase_names[phase]] = mean_ms(times.phases[phase].sum());
}

BENCHMARK(grid_build_and_query)->Arg(1000)->Arg(4096)->Unit(benchmark::kMicrosecond);
BENCHMARK(seal_and_open)->Arg(40)->Arg(200)->Arg(500);
BENCHMARK(step_with_bots)->Unit(benchmark::kMicrosecond);
BENCHMARK(observe_and_write_snapshot)->Iterations(2000)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(frame, wastes, "wastes")
    ->Arg(1000)
    ->Arg(2000)
    ->Arg(3000)
    ->Arg(4096)
    ->Iterations(40)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace shrapnel

BENCHMARK_MAIN();  // NOLINT(modernize-avoid-c-arrays)
