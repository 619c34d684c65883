// The real file system, and where things are in it.
#pragma once

#include "engine/io/files.hpp"

namespace shrapnel::platform {

class Disk final : public Files {
public:
    bool exists(const std::string& path) const override;
    std::optional<FileInfo> info(const std::string& path) const override;
    void remove(const std::string& path) override;
    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override;
    Result<> write(const std::string& path, std::string_view content, Secrecy secrecy) override;
    Result<std::unique_ptr<GrowingFile>> create(const std::string& path) override;
    std::vector<std::string> list(const std::string& folder) const override;
};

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
