// The executor of the desktop and the server: a Boost.Asio event loop on a thread of its own.
#pragma once

#include <memory>

#include "engine/io/executor.hpp"
#include "engine/time.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): this is Boost's name.
}

namespace shrapnel::platform {

// The thread starts with the first job, so a worker that is never used costs no thread.
class WorkerThread final : public Executor {
public:
    // An ExecutorFactory.
    static std::unique_ptr<Executor> make(const ExecutorPolicy& policy);

    explicit WorkerThread(const ExecutorPolicy& policy = {});
    WorkerThread(const WorkerThread&) = delete;
    WorkerThread& operator=(const WorkerThread&) = delete;
    ~WorkerThread() override;

    void post(Job job) override;
    // A delayed job does not count against `max_queued`, and is dropped if the worker stops first.
    void post_after(Duration delay, Job job);
    // Shuts down as the policy says. Jobs that are posted afterwards never run.
    void stop();

    // The event loop, for sockets and timers whose handlers are to run on this thread.
    boost::asio::io_context& context();

private:
    struct State;
    std::shared_ptr<State> state_;  // Shared with the thread, which outlives this object if it is detached.
};

}  // namespace shrapnel::platform
