// Spreads a list of tasks over several threads, and waits until all are done.
//
// The calling thread works too, and each thread takes the next task when it has finished one. So a helper
// that is slow to wake, or is kept off the CPU, holds up nothing but a task that it has begun.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "engine/io/executor.hpp"

namespace shrapnel::inline engine {

class WorkerTeam {
public:
    // Worker 0 is the calling thread. No two calls with the same `worker` run at once.
    using Work = std::function<void(std::size_t worker, std::size_t task)>;

    explicit WorkerTeam(ExecutorFactory make_executor) : make_executor_{std::move(make_executor)} {}

    // Calls `work` once for each task from 0 up to `tasks`, on at most `workers` threads. Pass a lambda by
    // std::cref, so that nothing is allocated.
    void run(std::size_t workers, std::size_t tasks, const Work& work);

private:
    struct Round {
        const Work* work = nullptr;  // Null between two calls of `run`.
        std::size_t workers = 0;
        std::size_t tasks = 0;
    };

    void help(std::size_t worker);
    void take_tasks(const Round& round, std::size_t worker);

    ExecutorFactory make_executor_;
    std::atomic<std::size_t> next_task_ = 0;
    std::mutex mutex_;  // Guards the next two.
    Round round_;
    int busy_helpers_ = 0;
    std::condition_variable helper_done_;
    // These are last, so that their threads end before the members above do.
    std::vector<std::unique_ptr<Executor>> helpers_;
};

}  // namespace shrapnel::inline engine
