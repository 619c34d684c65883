// The run with a window: the loop around the client part's frames.
#include "app/run/run.hpp"
#include "app/window/game_window.hpp"
#include "platform/clock.hpp"
#include "platform/native/standard_output.hpp"
#include "platform/native/worker_thread.hpp"

namespace shrapnel::app {
namespace {

// The network thread's loop. It runs each tick that falls due between two drawn frames, so usercmds leave on
// time at any frame rate. That includes the seconds for which a desktop can block a window that is dragged or
// hidden.
void update_connection(platform::WorkerThread& worker, PlayerConnection& connection) {
    constexpr Duration idle_interval = 20ms;
    const std::optional<Time> next = connection.update();
    worker.post_after(next ? *next - platform::now() : idle_interval,
                      [&worker, &connection] { update_connection(worker, connection); });
}

// When --duration starts to count. It is empty while a remote server has yet to be joined.
std::optional<Time> duration_start(Program& program, Time launched) {
    const client::Session& session = program.client.connection().session();
    if (session.server()) return session.joined_at();
    return program.host.hosting() ? program.host.listening_since() : launched;
}

}  // namespace

Outcome run_desktop(Program& program) {
    const Options& options = program.options;
    PlayerConnection& connection = program.client.connection();
    const auto window = GameWindow::open(program.context, program.client);
    if (!window) return Failure{window.error()};
    Result<> started;
    if (options.host) started = connection.host(protocol::Phase::playing);
    if (started && options.connect) started = connection.connect(*options.connect);
    if (!started) return Failure{started.error()};
    platform::WorkerThread network_thread;
    network_thread.post([&] { update_connection(network_thread, connection); });
    if (auto failure = program.context.config.run_launch_commands()) return failure;

    platform::leave_parents_console();
    const Time launched = platform::now();
    while (!program.should_stop()) {
        const Time now = platform::now();
        program.host.run_tasks();
        const FrameResult frame = (*window)->frame(now);
        if (!frame.next_frame) return frame.outcome;
        const std::optional<Time> since = duration_start(program, launched);
        if (options.duration && since && now >= *since + *options.duration) break;
        platform::sleep_until(*frame.next_frame);
    }
    return std::nullopt;
}

}  // namespace shrapnel::app
