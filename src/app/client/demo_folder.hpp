// The demos in the user's folder: listing, renaming and deleting them.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "client/demo/summary.hpp"
#include "engine/io/executor.hpp"
#include "platform/disk.hpp"

namespace shrapnel::app {

// A file is read in the background, only once a list has been asked for, and again only if its size or its
// time has changed.
class DemoFolder {
public:
    // `disk` is also used from the executor's thread.
    DemoFolder(platform::Disk& disk, std::string folder, ExecutorFactory make_executor);
    DemoFolder(const DemoFolder&) = delete;
    DemoFolder& operator=(const DemoFolder&) = delete;

    // Names that start with a date come newest first.
    std::vector<std::string> names() const;
    // For calling in every frame: it looks at the folder once a second, and waits for no file. The result is
    // valid until the next call.
    std::span<const client::demo::ListedDemo> list(Time now);
    // Looks at the folder now, and waits for unread files until the timeout.
    std::span<const client::demo::ListedDemo> list_within(Duration timeout);

    // Both refuse a demo that is being recorded. `rename` returns the new name.
    Result<std::string> rename(const std::string& name, const std::string& new_name);
    Result<> erase(const std::string& name);

private:
    struct CachedSummary {
        FileInfo file{};
        std::optional<client::demo::Summary> summary{};
        bool queued = false;
    };

    std::string path_of(const std::string& name) const;
    Result<std::string> find_finished(const std::string& name) const;
    void scan();
    void read(const std::string& name);
    std::span<const client::demo::ListedDemo> with_summaries();

    platform::Disk& disk_;
    std::string folder_;
    ExecutorFactory make_executor_;
    std::vector<client::demo::ListedDemo> listed_;
    std::optional<Time> scanned_at_;

    std::mutex mutex_;  // Guards the two members below.
    std::map<std::string, CachedSummary> cache_;
    bool listed_is_stale_ = false;
    std::condition_variable file_read_;
    // It comes last, so that its running job ends while the other members still exist.
    std::unique_ptr<Executor> executor_;
};

}  // namespace shrapnel::app
