#include "app/client/demo_folder.hpp"

#include <algorithm>

#include "app/common/demo_writer.hpp"
#include "client/demo/new_name.hpp"
#include "engine/text.hpp"

namespace shrapnel::app {

using client::demo::ListedDemo;

DemoFolder::DemoFolder(platform::Disk& disk, std::string folder, ExecutorFactory make_executor)
    : disk_{disk}, folder_{std::move(folder)}, make_executor_{std::move(make_executor)} {}

std::string DemoFolder::path_of(const std::string& name) const {
    return fmt::format("{}/{}{}", folder_, name, demo_extension);
}

std::vector<std::string> DemoFolder::names() const {
    std::vector<std::string> found;
    for (const std::string& file : disk_.list(folder_)) {
        if (file.ends_with(demo_extension))
            found.push_back(file.substr(0, file.size() - demo_extension.size()));
    }
    std::ranges::reverse(found);
    return found;
}

std::span<const ListedDemo> DemoFolder::list(Time now) {
    if (!scanned_at_ || now - *scanned_at_ >= 1s) {
        scan();
        scanned_at_ = now;
    }
    return with_summaries();
}

std::span<const ListedDemo> DemoFolder::list_within(Duration timeout) {
    scan();
    {
        std::unique_lock lock{mutex_};
        file_read_.wait_for(lock, timeout, [this] {
            return std::ranges::none_of(cache_, [](const auto& entry) { return entry.second.queued; });
        });
    }
    return with_summaries();
}

// A file that has changed keeps its old summary until it has been read again, so that its row does not blink.
void DemoFolder::scan() {
    std::map<std::string, FileInfo> found;
    listed_.clear();
    for (const std::string& name : names()) {
        listed_.push_back({.name = name, .recording = platform::Disk::is_growing(path_of(name))});
        found[name] = disk_.info(path_of(name)).value_or(FileInfo{});
    }
    std::vector<std::string> unread;
    {
        const std::scoped_lock lock{mutex_};
        std::erase_if(cache_, [&](const auto& entry) { return !found.contains(entry.first); });
        for (const ListedDemo& demo : listed_) {
            const FileInfo file = found[demo.name];
            CachedSummary& cached = cache_[demo.name];
            const bool unchanged = cached.file.bytes == file.bytes && cached.file.written == file.written;
            if (cached.queued || (cached.summary && unchanged)) continue;
            cached.file = file;
            cached.queued = true;
            unread.push_back(demo.name);
        }
        listed_is_stale_ = true;
    }
    for (const std::string& name : unread) {
        if (!executor_) executor_ = make_executor_({.shutdown = ExecutorPolicy::Shutdown::drop_queued});
        executor_->post([this, name] { read(name); });
    }
}

void DemoFolder::read(const std::string& name) {
    const auto file = disk_.read(path_of(name), protocol::demo::max_file_bytes);
    auto summary =
        file ? client::demo::summarize(bytes_of(*file)) : client::demo::Summary{.problem = file.error()};
    const std::scoped_lock lock{mutex_};
    if (const auto cached = cache_.find(name); cached != cache_.end()) {
        cached->second.summary = std::move(summary);
        cached->second.queued = false;
    }
    listed_is_stale_ = true;
    file_read_.notify_all();
}

std::span<const ListedDemo> DemoFolder::with_summaries() {
    const std::scoped_lock lock{mutex_};
    if (listed_is_stale_) {
        for (ListedDemo& demo : listed_) demo.summary = cache_[demo.name].summary;
    }
    listed_is_stale_ = false;
    return listed_;
}

// Only a name from the folder's own listing is returned, so no path can lead out of the folder.
Result<std::string> DemoFolder::find_finished(const std::string& name) const {
    const std::vector<std::string> all = names();
    auto found = std::ranges::find(all, name);
    if (found == all.end() && name.ends_with(demo_extension))
        found = std::ranges::find(all, name.substr(0, name.size() - demo_extension.size()));
    if (found == all.end()) return fail("there is no demo \"{}\"; demos lists them", without_controls(name));
    if (platform::Disk::is_growing(path_of(*found)))
        return fail("\"{}\" is still being recorded; stop ends the recording", *found);
    return *found;
}

Result<std::string> DemoFolder::rename(const std::string& name, const std::string& new_name) {
    const auto from = find_finished(name);
    if (!from) return fail(from);
    std::vector<ListedDemo> taken;
    for (std::string& other : names()) taken.push_back({.name = std::move(other)});
    auto to = client::demo::parse_new_name(new_name, taken);
    if (!to) return to;
    if (const auto renamed = disk_.rename(path_of(*from), path_of(*to)); !renamed) return fail(renamed);

    scanned_at_.reset();
    const std::scoped_lock lock{mutex_};
    if (const auto cached = cache_.extract(*from); cached && !cached.mapped().queued)
        cache_[*to] = cached.mapped();
    return to;
}

Result<> DemoFolder::erase(const std::string& name) {
    scanned_at_.reset();
    return find_finished(name).and_then(
        [&](const std::string& found) { return disk_.erase(path_of(found)); });
}

}  // namespace shrapnel::app
