// The real file system, and where things are in it.
#pragma once

#include <system_error>

#include "engine/io/files.hpp"

namespace shrapnel::platform {

// Only plain files are read, since anything else might never answer. /dev/null reads as an empty file.
class Disk : public Files {
public:
    bool exists(const std::string& path) const override;
    std::optional<FileInfo> info(const std::string& path) const override;
    void remove(const std::string& path) override;
    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override;
    Result<> write(const std::string& path, std::string_view content, Secrecy secrecy) override;
    Result<std::unique_ptr<GrowingFile>> create(const std::string& path) override;
    std::vector<std::string> list(const std::string& folder) const override;
    std::vector<std::string> list_folders(const std::string& folder) const override;
};

// While it exists, no other process holds the lock on the folder of `path`, which it creates if need be. Hold
// it from reading a file to writing it back. The caller goes on without the lock if the file system has no
// locks, or if the holder keeps it for five seconds.
class FolderLock {
public:
    explicit FolderLock(const std::string& path);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    int descriptor_ = -1;
};

// The file that `path` leads to through any symbolic links.
std::string follow_links(const std::string& path);

// Opens `path` for appending, creating it and its folders if need be, and then removes all that it created.
std::error_code try_writing(const std::string& path);
bool means_disk_full(std::error_code error);

// Whether `path` is a pipe that the process was started with, as in `<(command)` or /dev/stdin.
bool is_inherited_pipe(const std::string& path);
// Reads a pipe to its end. It fails once it has waited for ten seconds.
Result<std::string> read_pipe(const std::string& path, std::size_t max_bytes);

// Like `write` with Secrecy::owner_only, but a file that is already there stays as it is, even if another
// process makes it at the same moment.
Result<> create_secret_file(const std::string& path, std::string_view content);

// Returns false if `from` is not a regular file, or cannot be read or moved.
bool move_regular_file(const std::string& from, const std::string& to);

struct UserFolders {
    std::string config;
    std::string data;
};

// The XDG folders.
UserFolders user_folders();
// Finds the assets beside the program, or under the prefix where it is installed.
Result<std::string> assets_folder();

// A path is empty if that font is not installed.
struct FontFiles {
    std::string regular;
    std::string bold;
    std::string mono;
    std::string cjk;
};

FontFiles find_fonts();

}  // namespace shrapnel::platform
