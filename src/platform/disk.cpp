#include "platform/disk.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include "platform/system_path.hpp"

namespace shrapnel::platform {
namespace {

namespace fs = std::filesystem;

tl::unexpected<std::string> cannot(std::string_view verb, const std::string& path, std::error_code error) {
    return fail("cannot {} {}: {}", verb, path, error.message());
}

Result<> make_folder_for(const std::string& path) {
    const fs::path folder = system_path(path).parent_path();
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) return cannot("write", path, error);
    return {};
}

Result<std::string> read_all(const std::string& path, std::size_t max_bytes, std::size_t expected_bytes) {
    const auto file = File::open(path, File::Mode::read);
    if (!file) return cannot("read", path, file.error());
    std::string content;
    content.reserve(std::min(expected_bytes, max_bytes));
    std::array<char, 16384> block{};
    while (true) {
        const auto count = file->read(block);
        if (!count && count.error() == std::errc::timed_out)
            return fail("cannot read {}: nothing came for 10 s", path);
        if (!count) return cannot("read", path, count.error());
        if (*count == 0) return content;
        content.append(block.data(), *count);
        if (content.size() > max_bytes)
            return fail("{} is larger than the limit of {} KiB", path, max_bytes / 1024);
    }
}

// The paths of the AppendedFiles that exist, on any thread.
struct GrowingPaths {
    std::mutex mutex;
    std::multiset<std::string> paths;
};

GrowingPaths& growing_paths() {
    static GrowingPaths growing;
    return growing;
}

class AppendedFile final : public GrowingFile {
public:
    AppendedFile(File file, std::string path) : file_{std::move(file)}, path_{std::move(path)} {
        const std::scoped_lock lock{growing_paths().mutex};
        entry_ = growing_paths().paths.insert(path_);
    }
    AppendedFile(const AppendedFile&) = delete;
    AppendedFile& operator=(const AppendedFile&) = delete;
    ~AppendedFile() override {
        const std::scoped_lock lock{growing_paths().mutex};
        growing_paths().paths.erase(entry_);
    }

    Result<> append(ByteView bytes) override {
        if (const std::error_code error = file_.write(text_of(bytes))) return cannot("write", path_, error);
        return {};
    }

private:
    File file_;
    std::string path_;
    std::multiset<std::string>::iterator entry_;
};

std::error_code write_and_sync(const std::string& path, std::string_view content, Secrecy secrecy) {
    const auto file =
        File::open(path, secrecy == Secrecy::owner_only ? File::Mode::replace_secret : File::Mode::replace);
    if (!file) return file.error();
    if (const std::error_code error = file->write(content)) return error;
    return file->sync();
}

// The content reaches the disk under another name first, so that no reader or crash sees half of it.
Result<> write_atomically(const std::string& path, std::string_view content, Secrecy secrecy,
                          IfExists if_exists) {
    if (auto made = make_folder_for(path); !made) return made;
    const std::string temporary = fmt::format("{}.{}.tmp", path, process_id());
    std::error_code error = write_and_sync(temporary, content, secrecy);
    if (!error) error = publish_file(temporary, path, if_exists);
    Disk{}.remove(temporary);
    if (error) return cannot("write", path, error);
    return {};
}

std::vector<std::string> names_in(const std::string& folder, fs::file_type type) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry{system_path(folder), error}, end; entry != end;
         entry.increment(error)) {
        if (entry->status(error).type() == type) names.push_back(path_text(entry->path().filename()));
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace

std::string Disk::with_forward_slashes(std::string path) const {
    return platform::with_forward_slashes(std::move(path));
}

bool Disk::exists(const std::string& path) const {
    return status_of(path).has_value();
}

std::optional<FileInfo> Disk::info(const std::string& path) const {
    const auto status = status_of(path);
    if (!status || status->kind != FileStatus::Kind::plain) return std::nullopt;
    return FileInfo{static_cast<std::uint64_t>(status->bytes), status->modified_ns / 1'000'000};
}

void Disk::remove(const std::string& path) {
    std::error_code ignored;
    if (!fs::is_directory(fs::symlink_status(system_path(path), ignored)))
        fs::remove(system_path(path), ignored);
}

Result<std::string> Disk::read(const std::string& path, std::size_t max_bytes) const {
    if (path == "/dev/null") return "";
    // Merely opening a device can have effects, so the kind is checked first.
    const auto status = status_of(path);
    if (!status) return cannot("read", path, status.error());
    if (status->kind != FileStatus::Kind::plain) {
        return fail("cannot read {}: it is {}", path,
                    status->kind == FileStatus::Kind::folder ? "a directory" : "not a plain file");
    }
    return read_all(path, max_bytes, static_cast<std::size_t>(status->bytes));
}

Result<> Disk::write(const std::string& path, std::string_view content, Secrecy secrecy) {
    const auto status = status_of(path);
    std::error_code missing;
    if (!fs::is_symlink(system_path(path), missing) && (!status || status->kind == FileStatus::Kind::plain))
        return write_atomically(path, content, secrecy, IfExists::replace);

    // A device, a pipe or a link is written through, not replaced.
    const auto file = File::open(path, File::Mode::truncate_existing);
    if (const std::error_code error = file ? file->write(content) : file.error())
        return cannot("write", path, error);
    return {};
}

Result<std::unique_ptr<GrowingFile>> Disk::create(const std::string& path) {
    if (const auto made = make_folder_for(path); !made) return fail(made);
    auto file = File::open(path, File::Mode::create_new);
    if (!file) return cannot("create", path, file.error());
    return std::make_unique<AppendedFile>(std::move(*file), path);
}

std::vector<std::string> Disk::list(const std::string& folder) const {
    return names_in(folder, fs::file_type::regular);
}

std::vector<std::string> Disk::list_folders(const std::string& folder) const {
    return names_in(folder, fs::file_type::directory);
}

Result<> Disk::rename(const std::string& from, const std::string& to) {
    const auto source = status_of(from);
    if (!source) return cannot("rename", from, source.error());
    const auto is_source = [&](const std::string& path) {
        const auto status = status_of(path);
        return status && status->id == source->id;
    };
    // Where the file system ignores case, a change of case finds the file itself in the way.
    const bool same_file = is_source(to);
    if (const std::error_code error = publish_file(from, to, same_file ? IfExists::replace : IfExists::keep))
        return cannot("rename", from, error);
    if (same_file || !exists(from)) return {};
    if (!is_source(to)) return cannot("rename", from, std::make_error_code(std::errc::file_exists));
    return erase(from);
}

Result<> Disk::erase(const std::string& path) {
    std::error_code error;
    fs::remove(system_path(path), error);
    if (error) return cannot("delete", path, error);
    return {};
}

bool Disk::is_growing(const std::string& path) {
    const std::scoped_lock lock{growing_paths().mutex};
    return growing_paths().paths.contains(path);
}

bool is_special_file(const std::string& path) {
    const auto status = status_of(path);
    return status && status->kind == FileStatus::Kind::other;
}

std::string follow_links(const std::string& path) {
    std::error_code error;
    const fs::path target = fs::is_symlink(system_path(path), error) ? fs::canonical(system_path(path), error)
                                                                     : system_path(path);
    return target.empty() ? path : path_text(target);
}

std::error_code try_writing(const std::string& path) {
    std::error_code error;
    std::vector<fs::path> missing;
    for (fs::path part = system_path(path);
         part.has_relative_path() && fs::symlink_status(part, error).type() == fs::file_type::not_found;
         part = part.parent_path())
        missing.push_back(part);
    error.clear();
    if (missing.size() > 1) fs::create_directories(missing[1], error);
    if (!error) {
        if (const auto file = File::open(path, File::Mode::append); !file) error = file.error();
    }
    std::error_code ignored;
    for (const fs::path& made : missing) fs::remove(made, ignored);
    return error;
}

Result<std::string> read_pipe(const std::string& path, std::size_t max_bytes) {
    return read_all(path, max_bytes, 0);
}

Result<> create_secret_file(const std::string& path, std::string_view content) {
    const FolderLock lock{path};
    if (status_of(path)) return {};
    return write_atomically(path, content, Secrecy::owner_only, IfExists::keep);
}

bool move_regular_file(const std::string& from, const std::string& to) {
    if (!Disk{}.info(from) || !File::open(from, File::Mode::read)) return false;
    return !publish_file(from, to, IfExists::replace);
}

}  // namespace shrapnel::platform
