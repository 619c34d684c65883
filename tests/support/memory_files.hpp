// Files and a log that live in memory.
#pragma once

#include <algorithm>
#include <map>
#include <mutex>

#include "engine/io/files.hpp"
#include "engine/io/log.hpp"

namespace shrapnel::test {

class MemoryFiles : public Files {
public:
    // The game's maps and tuning, under "assets/".
    static const MemoryFiles& assets();

    bool exists(const std::string& path) const override { return files.contains(path); }
    std::optional<FileInfo> info(const std::string& path) const override;
    void remove(const std::string& path) override;
    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override;
    Result<> write(const std::string& path, std::string_view content, Secrecy secrecy) override;
    Result<std::unique_ptr<GrowingFile>> create(const std::string& path) override;
    std::vector<std::string> list(const std::string& folder) const override;
    std::vector<std::string> list_folders(const std::string& folder) const override;

    std::map<std::string, std::string> files;

private:
    std::vector<std::string> writes_;
};

class MemoryLog final : public Log {
public:
    void write(LogLevel /*level*/, std::string_view line) override {
        const std::scoped_lock lock{mutex_};
        lines.emplace_back(line);
    }

    void write_event(std::string_view line, std::string_view fields) override {
        const std::scoped_lock lock{mutex_};
        lines.emplace_back(line);
        events.emplace_back(fields);
    }

    std::ptrdiff_t count(std::string_view part) const {
        return std::ranges::count_if(
            lines, [&](const std::string& line) { return line.find(part) != std::string::npos; });
    }

    std::vector<std::string> lines;
    std::vector<std::string> events;  // The fields of each, as JSON.

private:
    std::mutex mutex_;
};

// The error of a result, or a text that no error is like.
template <typename T>
std::string error_of(const Result<T>& result) {
    return result ? "(it worked)" : result.error();
}

}  // namespace shrapnel::test
