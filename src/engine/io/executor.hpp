// The one way to run work in the background. The desktop gives each executor a thread of its own, so a slow
// job delays only the jobs behind it. A program with no threads runs every job inline.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace shrapnel::inline engine {

// Runs jobs one at a time, in the order in which they were posted.
class Executor {
public:
    using Job = std::function<void()>;

    virtual ~Executor() = default;
    // May be called from any thread. The job may have run by the time this returns, so the caller must not
    // hold a lock that the job takes.
    virtual void post(Job job) = 0;
};

struct ExecutorPolicy {
    // What destroying the executor does with the jobs that have not finished.
    enum class Shutdown : std::uint8_t {
        finish_queued,  // Waits for all of them.
        drop_queued,    // Waits for the running job and drops the rest.
        detach,         // Does not wait. The jobs finish on their own, so they must own all that they use.
    };

    Shutdown shutdown = Shutdown::finish_queued;
    // When this many jobs are queued, a new job pushes out the oldest.
    std::size_t max_queued = SIZE_MAX;
};

using ExecutorFactory = std::function<std::unique_ptr<Executor>(const ExecutorPolicy&)>;

// Runs each job inside `post`. Nothing is ever queued, so it satisfies every policy.
class InlineExecutor final : public Executor {
public:
    static std::unique_ptr<Executor> make(const ExecutorPolicy& /*policy*/) {
        return std::make_unique<InlineExecutor>();
    }

    void post(Job job) override { job(); }
};

}  // namespace shrapnel::inline engine
