#include "platform/disk.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "engine/measure/heartbeat.hpp"
#include "platform/clock.hpp"

namespace shrapnel::platform {
namespace {

namespace fs = std::filesystem;

class Descriptor {
public:
    explicit Descriptor(int number) : number_{number} {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }

    int get() const { return number_; }

private:
    int number_;
};

tl::unexpected<std::string> cannot(std::string_view verb, const std::string& path) {
    return fail("cannot {} {}: {}", verb, path, std::generic_category().message(errno));
}

Result<> make_folder_for(const std::string& path) {
    const fs::path folder = fs::path{path}.parent_path();
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) return fail("cannot write {}: {}", path, error.message());
    return {};
}

bool becomes_ready(int descriptor, short events, Duration timeout) {
    return wait_in_slices(timeout, [&](Duration slice) {
        pollfd watched{descriptor, events, 0};
        return ::poll(&watched, 1, static_cast<int>(milliseconds_in(slice))) > 0;
    });
}

// It gives up on a pipe whose reader takes nothing for two seconds.
bool write_all(int descriptor, std::string_view content) {
    while (!content.empty()) {
        const auto written = ::write(descriptor, content.data(), content.size());
        if (written < 0 && errno != EINTR && (errno != EAGAIN || !becomes_ready(descriptor, POLLOUT, 2s)))
            return false;
        content.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return true;
}

Result<std::string> read_all(const Descriptor& file, const std::string& path, std::size_t max_bytes,
                             std::size_t expected_bytes) {
    std::string content;
    content.reserve(std::min(expected_bytes, max_bytes));
    std::array<char, 16384> block{};
    while (true) {
        const auto count = ::read(file.get(), block.data(), block.size());
        if (count == 0) return content;
        if (count < 0 && errno != EAGAIN) return cannot("read", path);
        if (count < 0 && !becomes_ready(file.get(), POLLIN, 10s))
            return fail("cannot read {}: nothing came for 10 s", path);
        content.append(block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        if (content.size() > max_bytes)
            return fail("{} is larger than the limit of {} KiB", path, max_bytes / 1024);
    }
}

class AppendedFile final : public GrowingFile {
public:
    AppendedFile(int descriptor, std::string path) : file_{descriptor}, path_{std::move(path)} {}

    Result<> append(ByteView bytes) override {
        if (!write_all(file_.get(), text_of(bytes))) return cannot("write", path_);
        return {};
    }

private:
    Descriptor file_;
    std::string path_;
};

// The content reaches the disk under another name first, so that no reader or crash sees half of it.
template <typename Publish>
Result<> write_atomically(const std::string& path, std::string_view content, Secrecy secrecy,
                          const Publish& publish) {
    if (auto made = make_folder_for(path); !made) return made;
    const std::string temporary = fmt::format("{}.{}.tmp", path, ::getpid());
    const Descriptor file{::open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW,
                                 secrecy == Secrecy::owner_only ? 0600 : 0666)};
    Result<> done;
    if (file.get() < 0 || !write_all(file.get(), content) || ::fsync(file.get()) != 0 ||
        !publish(temporary)) {
        done = cannot("write", path);
    }
    ::unlink(temporary.c_str());
    // The new name is durable only once its folder has been synced too.
    ::fsync(Descriptor{::open(fs::path{path}.parent_path().c_str(), O_RDONLY | O_CLOEXEC)}.get());
    return done;
}

std::vector<std::string> names_in(const std::string& folder, fs::file_type type) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}, end; entry != end; entry.increment(error)) {
        if (entry->status(error).type() == type) names.push_back(entry->path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

std::string folder_from(const char* variable, std::string_view under_home) {
    if (const char* folder = std::getenv(variable); folder && folder[0] == '/')
        return fmt::format("{}/shrapnel", folder);
    const char* home = std::getenv("HOME");
    return fmt::format("{}/{}/shrapnel", home && home[0] != '\0' ? home : ".", under_home);
}

std::string find_font(std::string_view name) {
    std::error_code error;
    for (const char* root : {"/usr/share/fonts", "/usr/local/share/fonts"}) {
        for (fs::recursive_directory_iterator entry{root, error}, end; entry != end; entry.increment(error)) {
            if (entry->path().filename() == name) return entry->path().string();
        }
    }
    return {};
}

}  // namespace

bool Disk::exists(const std::string& path) const {
    return ::access(path.c_str(), F_OK) == 0;
}

std::optional<FileInfo> Disk::info(const std::string& path) const {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return FileInfo{static_cast<std::uint64_t>(status.st_size),
                    std::int64_t{status.st_mtim.tv_sec} * 1000 + status.st_mtim.tv_nsec / 1'000'000};
}

void Disk::remove(const std::string& path) {
    ::unlink(path.c_str());
}

Result<std::string> Disk::read(const std::string& path, std::size_t max_bytes) const {
    if (path == "/dev/null") return "";
    // Merely opening a device can have effects, so the kind is checked first. O_NONBLOCK is for a pipe that
    // takes the file's place in between.
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) return cannot("read", path);
    if (!S_ISREG(status.st_mode))
        return fail("cannot read {}: it is {}", path,
                    S_ISDIR(status.st_mode) ? "a directory" : "not a plain file");
    const Descriptor file{::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
    if (file.get() < 0) return cannot("read", path);
    return read_all(file, path, max_bytes, static_cast<std::size_t>(status.st_size));
}

Result<> Disk::write(const std::string& path, std::string_view content, Secrecy secrecy) {
    // A device, a pipe or a link is written through, not replaced.
    if (struct stat status{}; ::lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
        const Descriptor file{::open(path.c_str(), O_WRONLY | O_TRUNC | O_NONBLOCK | O_CLOEXEC)};
        if (file.get() < 0 || !write_all(file.get(), content)) return cannot("write", path);
        return {};
    }
    return write_atomically(path, content, secrecy, [&](const std::string& temporary) {
        return ::rename(temporary.c_str(), path.c_str()) == 0;
    });
}

Result<std::unique_ptr<GrowingFile>> Disk::create(const std::string& path) {
    if (const auto made = make_folder_for(path); !made) return fail(made);
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) return cannot("create", path);
    return std::make_unique<AppendedFile>(descriptor, path);
}

std::vector<std::string> Disk::list(const std::string& folder) const {
    return names_in(folder, fs::file_type::regular);
}

std::vector<std::string> Disk::list_folders(const std::string& folder) const {
    return names_in(folder, fs::file_type::directory);
}

// The folder itself is locked, so that no lock file is left behind, and a full disk needs no room for one.
FolderLock::FolderLock(const std::string& path) {
    std::error_code ignored;
    const fs::path folder = fs::absolute(path, ignored).parent_path();
    fs::create_directories(folder, ignored);
    descriptor_ = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    wait_in_slices(5s, [this](Duration slice) {
        if (::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true;
        sleep_until(now() + slice);
        return false;
    });
}

FolderLock::~FolderLock() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

std::string follow_links(const std::string& path) {
    std::error_code error;
    const fs::path target = fs::is_symlink(path, error) ? fs::canonical(path, error) : fs::path{path};
    return target.empty() ? path : target.string();
}

std::error_code try_writing(const std::string& path) {
    std::error_code error;
    std::vector<fs::path> missing;
    for (fs::path part = path;
         part.has_relative_path() && fs::symlink_status(part, error).type() == fs::file_type::not_found;
         part = part.parent_path())
        missing.push_back(part);
    error.clear();
    if (missing.size() > 1) fs::create_directories(missing[1], error);
    if (!error &&
        Descriptor{::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0666)}.get() <
            0)
        error = {errno, std::generic_category()};
    std::error_code ignored;
    for (const fs::path& made : missing) fs::remove(made, ignored);
    return error;
}

bool means_disk_full(std::error_code error) {
    return error.value() == ENOSPC || error.value() == EDQUOT;
}

bool is_inherited_pipe(const std::string& path) {
    std::error_code error;
    return (path == "/dev/stdin" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/")) &&
           fs::is_fifo(path, error);
}

Result<std::string> read_pipe(const std::string& path, std::size_t max_bytes) {
    const Descriptor pipe{::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
    if (pipe.get() < 0) return cannot("read", path);
    return read_all(pipe, path, max_bytes, 0);
}

Result<> create_secret_file(const std::string& path, std::string_view content) {
    const FolderLock lock{path};
    if (::access(path.c_str(), F_OK) == 0) return {};
    return write_atomically(path, content, Secrecy::owner_only, [&](const std::string& temporary) {
        if (::link(temporary.c_str(), path.c_str()) == 0 || errno == EEXIST) return true;
        return ::rename(temporary.c_str(), path.c_str()) == 0;  // For file systems with no hard links.
    });
}

bool move_regular_file(const std::string& from, const std::string& to) {
    std::error_code error;
    return fs::is_regular_file(from, error) && ::access(from.c_str(), R_OK) == 0 &&
           ::rename(from.c_str(), to.c_str()) == 0;
}

UserFolders user_folders() {
    return {folder_from("XDG_CONFIG_HOME", ".config"), folder_from("XDG_DATA_HOME", ".local/share")};
}

Result<std::string> assets_folder() {
    std::error_code error;
    const fs::path programs = fs::read_symlink("/proc/self/exe", error).parent_path();
    const std::array folders{programs / "assets", programs.parent_path() / "share/shrapnel/assets"};
    for (const fs::path& folder : folders) {
        if (fs::is_directory(folder, error)) return folder.string();
    }
    return fail("the game's assets are missing: there is no folder {} or {}", folders[0].string(),
                folders[1].string());
}

FontFiles find_fonts() {
    return {find_font("DejaVuSans.ttf"), find_font("DejaVuSans-Bold.ttf"), find_font("DejaVuSansMono.ttf"),
            find_font("wqy-microhei.ttc")};
}

}  // namespace shrapnel::platform
