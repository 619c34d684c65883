// Uses the database from a worker thread, so that no frame waits for a disk.
#pragma once

#include <atomic>

#include "app/server/database/server_database.hpp"
#include "engine/bounded_queue.hpp"
#include "engine/measure/rate_limit.hpp"
#include "platform/native/worker_thread.hpp"

namespace shrapnel::app {

// Any thread may submit a job, and none of them waits. Jobs are written in batches, one transaction each. A
// batch that fails is kept, in order, and tried again with the next job or within a second. Each batch also
// deletes the bans that have expired.
class DatabaseWriter {
public:
    static constexpr std::size_t max_waiting = 8192;
    // How long a console command waits for its job.
    static constexpr Duration command_timeout = 2s;

    struct BanChange {
        server::Ban ban;
        bool removes = false;
        std::function<void()> on_disk;
    };
    // A query runs after an attempt to write everything that was submitted before it.
    using Query = std::function<void(ServerDatabase&)>;
    using Job = std::variant<server::PlayerRecord, server::MatchRecord, BanChange, Query>;

    DatabaseWriter(ServerDatabase database, Log& log);
    DatabaseWriter(const DatabaseWriter&) = delete;
    DatabaseWriter& operator=(const DatabaseWriter&) = delete;
    // The jobs that are still waiting get one more try.
    ~DatabaseWriter();

    // Returns false, and drops the job, if too many are waiting. A read-only database takes only queries.
    bool submit(Job job);
    // Whether what is written outlasts this run.
    bool on_disk() const { return !read_only_ && !in_memory_; }
    std::size_t waiting() const { return jobs_.size() + unwritten_count_; }
    std::uint64_t lost() const { return lost_; }

private:
    void flush();
    void write_batch();
    Result<> write(const Job& job);

    ServerDatabase database_;
    bool read_only_;
    bool in_memory_;
    Log& log_;
    BoundedQueue<Job> jobs_{max_waiting};
    std::atomic<std::size_t> unwritten_count_ = 0;
    std::atomic<std::uint64_t> lost_ = 0;

    // These belong to the worker thread.
    std::vector<Job> unwritten_;
    bool failing_ = false;
    bool wrote_first_batch_ = false;
    bool retry_scheduled_ = false;
    RateLimit warnings_{1, 60s};
    // Its only job is `flush`, which takes all that is waiting, so one queued job is enough.
    platform::WorkerThread worker_{{.max_queued = 1}};
};

}  // namespace shrapnel::app
