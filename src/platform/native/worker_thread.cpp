#include "platform/native/worker_thread.hpp"

#include <boost/asio/bind_allocator.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <deque>
#include <memory_resource>
#include <mutex>
#include <thread>
#include <utility>

namespace shrapnel::platform {

struct WorkerThread::State {
    ExecutorPolicy policy;
    // Both queues take their memory from here and give it back, so posting soon stops allocating.
    std::pmr::synchronized_pool_resource pool;
    boost::asio::io_context context;

    std::mutex mutex;  // Guards the members below.
    // Asio's own queue has no bound, so jobs wait here. Asio holds one `run_oldest` for each of them.
    std::pmr::deque<Job> queued{&pool};
    std::thread thread;
    bool stopped = false;

    void run() {
        const auto keep_running = boost::asio::make_work_guard(context);
        context.run();
    }

    void run_oldest() {
        std::unique_lock lock{mutex};
        const Job job = std::move(queued.front());
        queued.pop_front();
        lock.unlock();
        job();
    }
};

std::unique_ptr<Executor> WorkerThread::make(const ExecutorPolicy& policy) {
    return std::make_unique<WorkerThread>(policy);
}

WorkerThread::WorkerThread(const ExecutorPolicy& policy) : state_{std::make_shared<State>()} {
    state_->policy = policy;
}

// NOLINTNEXTLINE(bugprone-exception-escape): a thread that cannot be joined should end the program.
WorkerThread::~WorkerThread() {
    stop();
}

void WorkerThread::post(Job job) {
    State& state = *state_;
    const std::scoped_lock lock{state.mutex};
    if (state.stopped) return;
    if (state.queued.size() == state.policy.max_queued) {
        state.queued.pop_front();
    } else {
        const std::pmr::polymorphic_allocator<std::byte> from_pool{&state.pool};
        boost::asio::post(state.context,
                          boost::asio::bind_allocator(from_pool, [&state] { state.run_oldest(); }));
    }
    state.queued.push_back(std::move(job));
    if (!state.thread.joinable()) state.thread = std::thread{&State::run, state_};
}

void WorkerThread::post_after(Duration delay, Job job) {
    State& state = *state_;
    const std::scoped_lock lock{state.mutex};
    if (state.stopped) return;
    const auto timer = std::make_shared<boost::asio::steady_timer>(state.context, delay);
    timer->async_wait([timer, run = std::move(job)](const boost::system::error_code&) { run(); });
    if (!state.thread.joinable()) state.thread = std::thread{&State::run, state_};
}

void WorkerThread::stop() {
    State& state = *state_;
    std::unique_lock lock{state.mutex};
    state.stopped = true;
    std::thread thread = std::move(state.thread);
    lock.unlock();
    if (!thread.joinable()) return;

    if (state.policy.shutdown == ExecutorPolicy::Shutdown::drop_queued) {
        state.context.stop();
    } else {
        boost::asio::post(state.context, [&state] { state.context.stop(); });
    }
    if (state.policy.shutdown == ExecutorPolicy::Shutdown::detach) {
        thread.detach();
    } else {
        thread.join();
    }
}

boost::asio::io_context& WorkerThread::context() {
    return state_->context;
}

}  // namespace shrapnel::platform
