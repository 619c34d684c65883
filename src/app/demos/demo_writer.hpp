// Packs and writes demos on a thread of its own.
#pragma once

#include <atomic>
#include <semaphore>
#include <thread>

#include "client/demo/recorder.hpp"
#include "engine/bounded_queue.hpp"
#include "engine/io/files.hpp"
#include "engine/io/log.hpp"

namespace shrapnel::app {

inline constexpr std::string_view demo_extension = ".demo";

class DemoWriter {
public:
    // `files` is used from the writer's thread.
    DemoWriter(Files& files, std::string folder, Log& log);
    DemoWriter(const DemoWriter&) = delete;
    DemoWriter& operator=(const DemoWriter&) = delete;
    // Waits for what is queued.
    ~DemoWriter();

    // It never waits: it refuses when the disk is far behind.
    client::demo::Recorder::Sink sink();
    // Whether a file is open.
    bool recording() const { return recording_; }

private:
    static constexpr std::size_t max_waiting = 33;

    void run();
    Result<> create(const client::demo::Opening& opening);
    Result<> write(const client::demo::Piece& piece);

    Files& files_;
    std::string folder_;
    Log& log_;
    BoundedQueue<client::demo::Piece> pieces_{max_waiting};
    std::counting_semaphore<> waiting_{0};

    std::atomic<bool> recording_ = false;
    std::unique_ptr<GrowingFile> file_;
    std::string path_;
    std::size_t written_ = 0;
    std::jthread thread_{[this] { run(); }};
};

// Fails unless `name` can be a file's name as it stands.
Result<> check_demo_name(const std::string& name);

}  // namespace shrapnel::app
