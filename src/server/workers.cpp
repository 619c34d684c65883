#include "server/workers.hpp"

namespace shrapnel::server {

std::size_t Workers::count_for(std::size_t clients) const {
    const int asked = *context_.settings.threads;
    const int allowed = asked > 0 ? asked : std::clamp(cores_, 1, max_automatic_threads);
    return std::clamp<std::size_t>(clients / min_clients_per_thread, 1, allowed);
}

void Workers::run(std::size_t threads, std::size_t tasks, const Work& work) {
    while (helpers_.size() + 1 < threads) helpers_.emplace_back();
    const auto run_task = [&](std::size_t number, std::size_t task) {
        Worker serving = worker(number);
        work(serving, task);
    };
    team_.run(threads, tasks, std::cref(run_task));
    for (HelperOutput& helper : helpers_) {
        context_.outbox.insert(context_.outbox.end(), helper.outbox.begin(), helper.outbox.end());
        helper.outbox.clear();
        context_.counters += std::exchange(helper.counters, {});
    }
}

Worker Workers::worker(std::size_t number) {
    if (number == 0)
        return {number, context_.settings, context_.now, context_.outbox, context_.counters, context_.timer};
    HelperOutput& helper = helpers_[number - 1];
    return {number, context_.settings, context_.now, helper.outbox, helper.counters, helper.timer};
}

}  // namespace shrapnel::server
