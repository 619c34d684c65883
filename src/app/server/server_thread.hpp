// Drives a Server from its sockets and the real clock, on a thread of its own.
#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "app/server/arrives_within.hpp"
#include "engine/bounded_queue.hpp"
#include "engine/measure/heartbeat.hpp"
#include "engine/measure/histogram.hpp"
#include "engine/measure/rate_limit.hpp"
#include "net/transport.hpp"
#include "platform/clock.hpp"
#include "platform/native/process.hpp"
#include "server/queries/perf.hpp"
#include "server/server.hpp"

namespace shrapnel::app {

// What --report says of the server.
struct ServerFigures {
    std::string transport = "none";
    server::Counters counters;
    std::uint64_t frames_late = 0;
    Histogram frame_work;
};

// The error of a command that needs a ServerThread while there is none.
inline tl::unexpected<std::string> not_hosting() {
    return fail("only the host can do that, and you are not hosting");
}

class ServerThread {
public:
    using Task = std::function<void(server::Server&)>;
    // Posts a task from any thread. It is safe to call even after the ServerThread is gone.
    using Poster = std::function<bool(Task)>;
    // The handler is called within the frame, and must not wait.
    using EventHandler = std::function<void(server::ServerEvent&, const Poster&)>;

    static constexpr Duration hung_after = 2s;

    // `figures` belong to the thread until this object is destroyed, which hands the match over, or else
    // sends the players `shutdown_message`. `main_thread` counts toward the server's health, since commands
    // and map changes need it.
    ServerThread(std::unique_ptr<server::Server> server, net::Transports transports,
                 std::string shutdown_message, ServerFigures& figures, const Heartbeat& main_thread, Log& log,
                 EventHandler handle_event);
    ServerThread(const ServerThread&) = delete;
    ServerThread& operator=(const ServerThread&) = delete;
    ~ServerThread();

    // Runs `task` on the thread before the next frame.
    Result<> post(Task task);
    const Poster& poster() const { return poster_; }
    // Like `post`, but waits until the task has run.
    Result<> call(const Task& task);
    // Any thread may call these two. A sleeping server is healthy. A server that hangs gives no metrics. Both
    // may wait for a thread that seems to hang.
    bool healthy(const std::function<Time()>& clock) const;
    std::optional<std::string> metrics(const std::string& release, std::size_t saves_waiting,
                                       std::uint64_t saves_lost);
    // Only a task may use this.
    server::Perf& perf() { return perf_; }
    // Returns each frame's timings once. While nobody takes them, new ones are dropped.
    std::optional<FrameTimes> take_frame_times() { return frame_times_.pop(); }

private:
    void run();
    // Returns when to call it again.
    Time update();
    Time next_wake(Time start, std::size_t just_received, std::size_t this_frame) const;
    std::size_t receive(Time now);
    std::size_t drain_limit() const { return 1024 + 4 * server_->sessions().size(); }
    Duration take_cpu_time();
    void end_frame();
    void run_tasks();
    void dispatch_events();

    std::unique_ptr<server::Server> server_;
    net::Transports transports_;
    std::string shutdown_message_;
    ServerFigures& figures_;
    const Heartbeat& main_thread_;
    Log& log_;
    server::Perf perf_;
    FrameHistograms all_times_;
    Time due_ = server_->next_frame();
    std::size_t received_ = 0;  // Datagrams since the last frame.
    std::size_t last_frame_received_ = 0;
    platform::CpuTimes cpu_times_;
    RateLimit late_warnings_{3, 10s};
    BoundedQueue<FrameTimes> frame_times_{256};
    std::shared_ptr<BoundedQueue<Task>> tasks_ = std::make_shared<BoundedQueue<Task>>(8192);
    std::shared_ptr<platform::WakeEvent> wake_event_ = std::make_shared<platform::WakeEvent>();
    Poster poster_ = [tasks = tasks_, event = wake_event_](Task task) {
        const bool taken = tasks->push(std::move(task));
        event->notify();
        return taken;
    };
    EventHandler on_event_;
    Heartbeat heartbeat_;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

}  // namespace shrapnel::app
