// Drives an agones::Reporter from HTTP and the real clock, on a thread of its own.
#pragma once

#include <future>
#include <mutex>

#include "platform/native/worker_thread.hpp"
#include "server/fleet/agones_reporter.hpp"

namespace shrapnel::app {

// The public functions are for the main thread. Only `quit` waits for the SDK.
class AgonesThread {
public:
    AgonesThread(std::uint16_t sdk_port, Log& log);
    AgonesThread(const AgonesThread&) = delete;
    AgonesThread& operator=(const AgonesThread&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): a thread that cannot be joined should end the program.
    ~AgonesThread() { worker_.stop(); }

    void observe(server::agones::Observation server);
    // Empty until Agones has told it.
    std::string outside_address() const;
    // Sends /shutdown unless that is done, and waits for the answer for at most `timeout`. Call it only once.
    void quit(Duration timeout);

private:
    void poll_regularly();
    void poll();
    void send(const server::agones::Call& call);

    std::uint16_t sdk_port_;
    // These two belong to the worker's thread.
    server::agones::Reporter reporter_;
    bool quit_waits_ = false;
    std::promise<void> shut_down_;  // It ends the wait of `quit`.
    mutable std::mutex mutex_;      // Guards `outside_address_`.
    std::string outside_address_;
    platform::WorkerThread worker_{{.shutdown = ExecutorPolicy::Shutdown::drop_queued}};
};

}  // namespace shrapnel::app
