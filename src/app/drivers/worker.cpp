#include "app/drivers/worker.hpp"

namespace shrapnel::app {

void Worker::post(std::function<void()> job) {
    const std::scoped_lock lock{mutex_};
    if (jobs_.size() == max_waiting) jobs_.pop_front();
    jobs_.push_back(std::move(job));
    if (!thread_.joinable()) thread_ = std::jthread{[this](const std::stop_token& stop) { run(stop); }};
    posted_.notify_one();
}

void Worker::run(const std::stop_token& stop) {
    while (true) {
        std::unique_lock lock{mutex_};
        if (!posted_.wait(lock, stop, [this] { return !jobs_.empty(); }) || stop.stop_requested()) return;
        const std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job();
    }
}

}  // namespace shrapnel::app
