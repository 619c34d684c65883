// Packs and writes demos in the background.
#pragma once

#include <atomic>

#include "client/demo/recorder.hpp"
#include "engine/bounded_queue.hpp"
#include "engine/io/executor.hpp"
#include "engine/io/files.hpp"
#include "engine/io/log.hpp"

namespace shrapnel::app {

inline constexpr std::string_view demo_extension = ".demo";

class DemoWriter {
public:
    // `files` is used from the executor's thread.
    DemoWriter(Files& files, std::string folder, const ExecutorFactory& make_executor, Log& log);
    DemoWriter(const DemoWriter&) = delete;
    DemoWriter& operator=(const DemoWriter&) = delete;

    // The sink never waits. It refuses a part when the disk is far behind.
    client::demo::Recorder::Sink sink();
    // Old demos are deleted to stay within this, now and whenever one has been finished. 0 is no cap.
    void set_cap(std::uint64_t bytes);
    // Whether a file is open.
    bool recording() const { return recording_; }

private:
    static constexpr std::size_t max_waiting = 33;

    void write_next();
    void prune();
    Result<> create(const client::demo::Opening& opening);
    Result<> write(const client::demo::Part& part);

    Files& files_;
    std::string folder_;
    Log& log_;
    BoundedQueue<client::demo::Part> parts_{max_waiting};

    std::atomic<bool> recording_ = false;
    std::atomic<std::uint64_t> cap_ = 0;
    std::unique_ptr<GrowingFile> file_;
    std::string path_;
    std::size_t written_ = 0;
    // It comes last, so that destruction writes the queued parts while the other members still exist.
    std::unique_ptr<Executor> executor_;
};

// Fails unless `name` can be a file's name as it stands.
Result<> check_demo_name(const std::string& name);

}  // namespace shrapnel::app
