// A thread for slow jobs, such as reading maps.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace shrapnel::app {

// Ending waits for the job under way and drops the rest.
class Worker {
public:
    // The oldest job gives way to one too many.
    void post(std::function<void()> job);

private:
    static constexpr std::size_t max_waiting = 256;

    void run(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::deque<std::function<void()>> jobs_;
    std::jthread thread_;
};

}  // namespace shrapnel::app
