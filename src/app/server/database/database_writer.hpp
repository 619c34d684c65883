// Uses the database from a worker thread, so that no frame waits for a disk.
#pragma once

#include <atomic>
#include <future>
#include <mutex>

#include "app/server/arrives_within.hpp"
#include "app/server/database/access_tables.hpp"
#include "app/server/database/server_database.hpp"
#include "engine/bounded_queue.hpp"
#include "engine/measure/rate_limit.hpp"
#include "platform/native/worker_thread.hpp"

namespace shrapnel::app {

// Any thread may submit a job, and none of them waits. Jobs are written in batches, one transaction each. A
// batch that fails is kept, in order, and tried again with the next job or within a second. Each batch also
// deletes the bans, mutes and addresses that have expired, and there is a batch at least once an hour.
//
// Once a second, it looks for the bans, mutes and roles that others have changed.
class DatabaseWriter {
public:
    static constexpr std::size_t max_waiting = 8192;
    // How long a console command waits for its job.
    static constexpr Duration command_timeout = 2s;

    struct ActionJob {
        server::Action action;
        std::function<void()> on_disk = nullptr;
    };
    // A query runs after an attempt to write everything that was submitted before it.
    using Query = std::function<void(ServerDatabase&)>;
    using Job = std::variant<server::PlayerRecord, server::MatchRecord, ActionJob, Query>;
    // Called on the worker. If it returns false, the changes are offered again.
    using Deliver = std::function<bool(const std::vector<server::AccessChange>&)>;

    // `feed` has been polled for what the server starts with.
    DatabaseWriter(ServerDatabase database, AccessFeed feed, StorePolicy policy, Log& log);
    DatabaseWriter(const DatabaseWriter&) = delete;
    DatabaseWriter& operator=(const DatabaseWriter&) = delete;
    // The jobs that are still waiting get one more try.
    ~DatabaseWriter();

    void deliver_changes_to(Deliver deliver);
    void set_policy(StorePolicy policy);

    // Returns false, and drops the job, if too many are waiting. A read-only database takes only queries.
    bool submit(Job job);
    // Runs a query and waits for it, but no longer than `command_timeout`. So the query must own all that it
    // uses.
    template <typename T>
    Result<T> ask(std::function<Result<T>(ServerDatabase&)> query) {
        const auto answer = std::make_shared<std::promise<Result<T>>>();
        auto answered = answer->get_future();
        const Query job = [answer, run = std::move(query)](ServerDatabase& database) {
            answer->set_value(run(database));
        };
        if (!submit(job) || !arrives_within(command_timeout, answered)) return fail("{}", busy);
        return answered.get();
    }
    static constexpr std::string_view busy = "the database is busy; try again";

    // Whether what is written outlasts this run.
    bool on_disk() const { return !read_only_ && !in_memory_; }
    std::size_t waiting() const { return jobs_.size() + unwritten_count_; }
    std::uint64_t lost() const { return lost_; }

private:
    void flush_every_second();
    void flush();
    void write_batch(const StorePolicy& policy);
    Result<> write(const Job& job, const StorePolicy& policy);
    void follow_changes();

    ServerDatabase database_;
    bool read_only_;
    bool in_memory_;
    Log& log_;
    BoundedQueue<Job> jobs_{max_waiting};
    std::atomic<std::size_t> unwritten_count_ = 0;
    std::atomic<std::uint64_t> lost_ = 0;

    std::mutex mutex_;  // Guards these two.
    StorePolicy policy_;
    Deliver deliver_;

    // These belong to the worker thread.
    std::vector<Job> unwritten_;
    AccessFeed feed_;
    std::vector<server::AccessChange> undelivered_;
    bool failing_ = false;
    std::string feed_error_;
    std::optional<StorePolicy> last_policy_;
    Time last_batch_;
    RateLimit warnings_{1, 60s};
    // Its only job is `flush`, which takes all that is waiting, so one queued job is enough.
    platform::WorkerThread worker_{{.max_queued = 1}};
};

}  // namespace shrapnel::app
