#include "engine/io/worker_team.hpp"

#include <algorithm>

namespace shrapnel::inline engine {

void WorkerTeam::run(std::size_t workers, std::size_t tasks, const Work& work) {
    const Round round{.work = &work, .workers = workers, .tasks = tasks};
    std::unique_lock lock{mutex_};
    round_ = round;
    next_task_ = 0;
    lock.unlock();

    for (std::size_t worker = 1; worker < std::min(workers, tasks); ++worker) {
        if (helpers_.size() < worker)
            helpers_.push_back(
                make_executor_({.shutdown = ExecutorPolicy::Shutdown::drop_queued, .max_queued = 1}));
        helpers_[worker - 1]->post([this, worker] { help(worker); });
    }
    take_tasks(round, 0);

    lock.lock();
    round_ = {};
    helper_done_.wait(lock, [this] { return busy_helpers_ == 0; });
}

// A helper that wakes late finds a later round, or none.
void WorkerTeam::help(std::size_t worker) {
    std::unique_lock lock{mutex_};
    const Round round = round_;
    if (worker >= round.workers) return;
    ++busy_helpers_;
    lock.unlock();
    take_tasks(round, worker);
    lock.lock();
    --busy_helpers_;
    lock.unlock();
    helper_done_.notify_one();
}

void WorkerTeam::take_tasks(const Round& round, std::size_t worker) {
    for (std::size_t task = next_task_++; task < round.tasks; task = next_task_++)
        (*round.work)(worker, task);
}

}  // namespace shrapnel::inline engine
