// The real file system.
#pragma once

#include "engine/io/files.hpp"
#include "platform/file.hpp"

namespace shrapnel::platform {

// Only plain files are read, since anything else might never answer. /dev/null reads as an empty file.
class Disk : public Files {
public:
    std::string with_forward_slashes(std::string path) const override;
    bool exists(const std::string& path) const override;
    std::optional<FileInfo> info(const std::string& path) const override;
    void remove(const std::string& path) override;
    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override;
    Result<> write(const std::string& path, std::string_view content, Secrecy secrecy) override;
    Result<std::unique_ptr<GrowingFile>> create(const std::string& path) override;
    std::vector<std::string> list(const std::string& folder) const override;
    std::vector<std::string> list_folders(const std::string& folder) const override;

    // Gives a file another name in the same folder. It never replaces another file.
    virtual Result<> rename(const std::string& from, const std::string& to);
    // Like `remove`, but it says why if the file stays.
    virtual Result<> erase(const std::string& path);
    // Whether this process still has the file open that `create` made at `path`.
    static bool is_growing(const std::string& path);
};

// Whether it is a pipe or a device. Opening one could wait for ever.
bool is_special_file(const std::string& path);

// The file that `path` leads to through any symbolic links.
std::string follow_links(const std::string& path);

// Opens `path` for appending, creating it and its folders if need be, and then removes all that it created.
std::error_code try_writing(const std::string& path);

// Reads a pipe to its end. It fails once it has waited for ten seconds.
Result<std::string> read_pipe(const std::string& path, std::size_t max_bytes);

// Like `write` with Secrecy::owner_only, but a file that is already there stays as it is, even if another
// process makes it at the same moment.
Result<> create_secret_file(const std::string& path, std::string_view content);

// Returns false if `from` is not a regular file, or cannot be read or moved.
bool move_regular_file(const std::string& from, const std::string& to);

}  // namespace shrapnel::platform
