// Drives a Server from its sockets and the real clock, on a thread of its own.
#pragma once

#include <future>
#include <thread>

#include "app/report.hpp"
#include "engine/bounded_queue.hpp"
#include "net/transport.hpp"
#include "platform/process.hpp"
#include "server/admin/perf.hpp"

namespace shrapnel::app {

class ServerThread {
public:
    using Task = std::function<void(server::Server&)>;
    // Posts from any thread, and may outlive this.
    using Poster = std::function<bool(Task)>;
    // It is called within the frame, and must not wait.
    using RunErrand = std::function<void(server::ServerEvent&, const Poster&)>;

    static constexpr Duration hung_after = 2s;

    // `figures` belong to the thread until this is destroyed, which tells the players `farewell`.
    ServerThread(std::unique_ptr<server::Server> server, net::Transports transports, std::string farewell,
                 ServerFigures& figures, Log& log, RunErrand run_errand);

    // Runs `task` on the thread before the next frame.
    Result<> post(Task task);
    // The same, and waits for it.
    Result<> call(const Task& task);
    // These two from any thread. A sleeping server is healthy; one that is not gives no metrics.
    bool healthy(Time now) const { return now - heartbeat_.load() < hung_after; }
    std::optional<std::string> metrics(const std::string& release, std::size_t saves_waiting,
                                       std::uint64_t saves_lost);
    // For tasks only.
    server::Perf& perf() { return perf_; }
    // Each frame's, for one reader. While nobody reads them they are dropped.
    std::optional<FrameTimes> take_frame_times() { return frame_times_.pop(); }

private:
    void run(const std::stop_token& stop);
    // The time to be called again.
    Time update();
    std::size_t receive(Time now);
    std::size_t drain_limit() const { return 1024 + 4 * server_->sessions().size(); }
    void end_frame();
    void run_tasks();
    void run_errands();

    std::unique_ptr<server::Server> server_;
    net::Transports transports_;
    std::string farewell_;
    ServerFigures& figures_;
    Log& log_;
    server::Perf perf_;
    FrameHistograms all_times_;
    Time due_ = server_->next_frame();
    std::size_t received_ = 0;  // Since the last frame.
    std::size_t last_frame_received_ = 0;
    RateLimit late_warnings_{3, 10s};
    BoundedQueue<FrameTimes> frame_times_{256};
    std::shared_ptr<BoundedQueue<Task>> tasks_ = std::make_shared<BoundedQueue<Task>>(8192);
    std::shared_ptr<platform::WakeEvent> bell_ = std::make_shared<platform::WakeEvent>();
    Poster poster_ = [tasks = tasks_, bell = bell_](Task task) {
        const bool taken = tasks->push(std::move(task));
        bell->ring();
        return taken;
    };
    RunErrand run_errand_;
    std::atomic<Time> heartbeat_{due_};
    std::jthread thread_;
};

}  // namespace shrapnel::app
