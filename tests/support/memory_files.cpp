#include "support/memory_files.hpp"

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace shrapnel::test {

const MemoryFiles& MemoryFiles::assets() {
    static const MemoryFiles loaded = [] {
        namespace fs = std::filesystem;
        std::error_code no_link;  // Only Linux has it. Elsewhere the assets are in the working folder.
        const fs::path beside = fs::read_symlink("/proc/self/exe", no_link).parent_path();
        MemoryFiles all;
        for (const std::string folder : {"assets", "assets/maps"}) {
            for (const auto& entry : fs::directory_iterator{beside / folder}) {
                if (!entry.is_regular_file()) continue;
                std::ostringstream content;
                content << std::ifstream{entry.path(), std::ios::binary}.rdbuf();
                all.files[folder + "/" + entry.path().filename().string()] = std::move(content).str();
            }
        }
        return all;
    }();
    return loaded;
}

std::optional<FileInfo> MemoryFiles::info(const std::string& path) const {
    if (!exists(path)) return std::nullopt;
    // A file's time is the number of the last write to it.
    auto written = std::ssize(writes_);
    while (written > 0 && writes_[written - 1] != path) --written;
    return FileInfo{files.at(path).size(), written};
}

void MemoryFiles::remove(const std::string& path) {
    files.erase(path);
}

Result<std::string> MemoryFiles::read(const std::string& path, std::size_t max_bytes) const {
    if (!exists(path)) return fail("cannot read {}: No such file or directory", path);
    if (files.at(path).size() > max_bytes) return fail("{} is larger than the limit", path);
    return files.at(path);
}

Result<> MemoryFiles::write(const std::string& path, std::string_view content, Secrecy /*secrecy*/) {
    files[path] = content;
    writes_.push_back(path);
    return {};
}

Result<std::unique_ptr<GrowingFile>> MemoryFiles::create(const std::string& path) {
    struct Growing final : GrowingFile {
        explicit Growing(std::string& file) : content{file} {}
        Result<> append(ByteView bytes) override {
            content.append(bytes.begin(), bytes.end());
            return {};
        }
        std::string& content;
    };
    if (exists(path)) return fail("cannot create {}: File exists", path);
    return std::make_unique<Growing>(files[path]);
}

std::vector<std::string> MemoryFiles::list(const std::string& folder) const {
    std::vector<std::string> names;
    for (const auto& [path, content] : files) {
        if (path.substr(0, path.rfind('/')) == folder) names.push_back(path.substr(folder.size() + 1));
    }
    return names;
}

std::vector<std::string> MemoryFiles::list_folders(const std::string& folder) const {
    std::string prefix = folder.ends_with('/') ? folder : folder + "/";
    if (prefix == "./") prefix.clear();
    std::set<std::string> names;
    for (const auto& [path, content] : files) {
        const std::size_t end = path.find('/', prefix.size());
        if (path.starts_with(prefix) && end != std::string::npos && end > prefix.size())
            names.insert(path.substr(prefix.size(), end - prefix.size()));
    }
    return {names.begin(), names.end()};
}

}  // namespace shrapnel::test
