// Works the archive on a thread of its own, so that no frame waits for a disk.
#pragma once

#include <atomic>
#include <semaphore>
#include <thread>

#include "app/archive/server_database.hpp"
#include "engine/bounded_queue.hpp"
#include "engine/measure/rate_limit.hpp"

namespace shrapnel::app {

// Any thread may hand it work, and none waits. What cannot be written is kept and tried again, in order.
class DatabaseWriter {
public:
    static constexpr std::size_t max_waiting = 8192;

    struct BanChange {
        server::Ban ban;
        bool lifts = false;
        std::function<void()> on_disk;
    };
    // It is asked after what came before has been tried.
    using Question = std::function<void(ServerDatabase&)>;
    using Job = std::variant<server::PlayerRecord, server::MatchRecord, BanChange, Question>;

    DatabaseWriter(ServerDatabase archive, Log& log)
        : archive_{std::move(archive)}, on_disk_{archive_.on_disk()}, log_{log} {}
    DatabaseWriter(const DatabaseWriter&) = delete;
    DatabaseWriter& operator=(const DatabaseWriter&) = delete;
    // What is waiting gets one more try.
    ~DatabaseWriter();

    // False if too much is waiting.
    bool hand(Job job);
    bool on_disk() const { return on_disk_; }
    std::size_t waiting() const { return jobs_.size() + unwritten_count_; }
    std::uint64_t lost() const { return lost_; }

private:
    void run();
    void write();
    Result<> write(const Job& job);

    ServerDatabase archive_;
    bool on_disk_;
    Log& log_;
    BoundedQueue<Job> jobs_{max_waiting};
    std::counting_semaphore<> bell_{0};
    std::atomic<bool> leaving_ = false;
    std::atomic<std::size_t> unwritten_count_ = 0;
    std::atomic<std::uint64_t> lost_ = 0;

    std::vector<Job> unwritten_;
    bool failing_ = false;
    RateLimit warnings_{1, 60s};
    std::jthread thread_{[this] { run(); }};
};

}  // namespace shrapnel::app
