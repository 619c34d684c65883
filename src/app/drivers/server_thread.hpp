// Drives a Server from its sockets and the real clock, on a thread of its own.
#pragma once

#include <future>
#include <thread>

#include "app/report.hpp"
#include "engine/mailbox.hpp"
#include "net/transport.hpp"
#include "server/perf.hpp"

namespace shrapnel::app {

class ServerThread {
public:
    using Task = std::function<void(server::Server&)>;

    // `figures` belong to the thread until this is destroyed, which tells the players `farewell`.
    ServerThread(std::unique_ptr<server::Server> server, net::Transports transports, std::string farewell,
                 ServerFigures& figures, Log& log);

    // Runs `task` on the thread before the next frame.
    Result<> post(Task task);
    // The same, and waits for it.
    Result<> call(const Task& task);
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

    std::unique_ptr<server::Server> server_;
    net::Transports transports_;
    std::string farewell_;
    ServerFigures& figures_;
    Log& log_;
    server::Perf perf_;
    Time due_ = server_->next_frame();
    std::size_t received_ = 0;  // Since the last frame.
    std::size_t last_frame_received_ = 0;
    RateLimit late_warnings_{3, 10s};
    Mailbox<FrameTimes> frame_times_{256};
    Mailbox<Task> tasks_{8192};
    std::jthread thread_;
};

}  // namespace shrapnel::app
