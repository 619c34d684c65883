// The database as a file: opening and migrating it, and coping with a disk that is full or read-only and with
// a file that is deleted or replaced while it is open. It knows no table.
#pragma once

#include <memory>
#include <span>

#include "engine/io/log.hpp"
#include "engine/measure/rate_limit.hpp"
#include "platform/native/database.hpp"

namespace shrapnel::app {

class DatabaseFile {
public:
    // The script at index N takes a database from schema version N to N + 1.
    using Migrations = std::span<const std::string_view>;

    enum class Access : std::uint8_t {
        writable,
        waiting,    // It cannot be written for the moment. `follow_path` tries again.
        read_only,  // It will not be written in this run.
        memory,     // There is no file.
    };

    // A file that is damaged, newer or not ours is refused and left untouched. One that can only be read is
    // opened with a warning, at the version that it has. If no file can be made, this warns and uses memory.
    static Result<DatabaseFile> open(const std::string& path, Log& log, Migrations steps);
    // Refuses what `open` refuses, and creates and changes nothing. A missing file reads as an empty one.
    static Result<DatabaseFile> open_read_only(const std::string& path, Log& log, Migrations steps);
    static Result<DatabaseFile> open_in_memory(Log& log, Migrations steps);

    const std::string& path() const { return path_; }
    Access access() const { return access_; }
    std::int64_t version();

    // Call before each use, so that what is written goes to the file that the next start will read. A deleted
    // file is written again from the open one, and a file that took its place is adopted. This fails if
    // nothing can be written now; reading may still work.
    Result<> follow_path();

    Result<std::vector<platform::Database::Row>> run(
        std::string_view statement, const std::vector<platform::Database::Value>& values = {});
    // The same, for a statement that returns nothing.
    Result<> execute(std::string_view statement, const std::vector<platform::Database::Value>& values = {}) {
        return run(statement, values).map([](const auto&) {});
    }
    // Writes all the content to a new file.
    Result<> copy_to(const std::string& path);
    // Either all that `work` changes reaches the disk, or nothing does.
    Result<> in_transaction(const std::function<Result<>()>& work);

    // The write-ahead log is emptied after each transaction. SQLite finds it by name, so whatever stayed in
    // it would be missing from a file that is moved away, and be replayed over a file that takes its place.
    // But a reader can prevent that, and a burst of transactions skips it, since it makes them several times
    // as slow. The owner must then call `empty_log` later.
    bool log_has_writes() const { return log_has_writes_; }
    void empty_log();

private:
    struct Obstacle {
        platform::Database::Trouble trouble{};
        std::string text;
    };
    // Checking every page takes time in proportion to the file's size.
    enum class Check : std::uint8_t { header, every_page };

    DatabaseFile(std::string path, Log& log, Migrations steps)
        : path_{std::move(path)}, log_{&log}, steps_{steps.begin(), steps.end()} {}

    std::optional<Obstacle> connect_for_writing(Check check);
    std::optional<Obstacle> connect_for_reading(Check check);
    std::optional<Obstacle> check_and_adopt(Result<platform::Database> opened, Check check);
    Result<DatabaseFile> fall_back_to_memory(const Obstacle& obstacle);
    void take_note_of_files();
    Result<> release_if_changed();
    Result<> write_again();
    void release_moved_file();

    std::string path_;
    Log* log_;
    std::vector<std::string_view> steps_;
    Access access_ = Access::waiting;
    std::unique_ptr<platform::Database> connection_;  // Null while the file at `path_` cannot even be read.

    // How things stood after this connection's last write.
    platform::DatabaseFiles files_;
    std::optional<std::int64_t> data_version_;
    bool log_has_writes_ = false;
    RateLimit checkpoint_limit_{20, 1s};
};

}  // namespace shrapnel::app
