// Shares the work on a crowd's clients among `sv_threads` threads.
//
// While the workers run, the match stands still. A task may read it, and may change only its own clients and
// its Worker. So a client gets the same bytes whichever thread serves it, and there are no locks.
#pragma once

#include <deque>

#include "engine/io/worker_team.hpp"
#include "engine/prefetch.hpp"
#include "server/context.hpp"

namespace shrapnel::server {

// What a thread has in place of the Context.
struct Worker {
    std::size_t number = 0;  // 0 is the server's own thread.
    const Settings& settings;
    Time now;
    net::Outbox& outbox;
    Counters& counters;
    FrameTimer& timer;  // Only that of the server's own thread measures anything.
};

class Workers {
public:
    // With fewer, waking a thread costs more than it saves.
    static constexpr std::size_t min_clients_per_thread = 64;
    // The most that `sv_threads 0` uses.
    static constexpr int max_automatic_threads = 8;

    using Work = std::function<void(Worker&, std::size_t task)>;

    Workers(Context& context, ExecutorFactory make_executor, int cores)
        : context_{context}, cores_{cores}, team_{std::move(make_executor)} {}

    // How many threads serve so many clients.
    std::size_t count_for(std::size_t clients) const;
    // Calls `work` for each task from 0 up to `tasks`, on at most `threads` threads. Afterwards the Context
    // has the datagrams and counts of them all. Pass a lambda by std::cref, so that nothing is allocated.
    void run(std::size_t threads, std::size_t tasks, const Work& work);
    // For work that stays on the server's own thread.
    Worker own() { return worker(0); }

private:
    // It has cache lines of its own, so that two threads never write to one.
    struct alignas(cache_line) HelperOutput {
        net::Outbox outbox;
        Counters counters;
        FrameTimer timer;
    };

    Worker worker(std::size_t number);

    Context& context_;
    int cores_;
    std::deque<HelperOutput> helpers_;
    WorkerTeam team_;
};

}  // namespace shrapnel::server
