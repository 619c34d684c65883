// An SQLite file.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "engine/result.hpp"

struct sqlite3;

namespace shrapnel::platform {

// What is on the disk under a database's name, at one moment.
struct DatabaseFiles {
    struct File {
        std::string path;
        std::pair<std::uint64_t, std::uint64_t> id{};  // As in FileStatus. Zeros if it is missing.
        std::int64_t bytes = 0;
        std::int64_t modified_ns = 0;

        bool operator==(const File&) const = default;
        bool exists() const { return id.second != 0; }
    };

    File main;
    File log;    // The write-ahead log.
    File index;  // The log's index, which connections share.

    static DatabaseFiles at(const std::string& path);
};

// Only one thread at a time may use a Database.
class Database {
public:
    using Value = std::variant<std::nullptr_t, std::int64_t, std::string>;

    // Why a statement failed. `passing` is a lock or an error of the disk.
    enum class Trouble : std::uint8_t { bad_statement, damaged, read_only, disk_full, passing };

    // A column of another type reads as 0 or as empty.
    struct Row {
        std::vector<Value> values;

        std::int64_t number(std::size_t column) const;
        std::string text(std::size_t column) const;
    };

    // Creates the file and its folders if they are missing, and changes nothing else. The path ":memory:"
    // opens a database in memory. Both this and `open_read_only` refuse a FIFO or a device.
    static Result<Database> open(const std::string& path);

    // Reads an existing file with its write-ahead log. It needs no free space and no right to write.
    static Result<Database> open_read_only(const std::string& path);

    // Runs one statement. The values are bound to its question marks, and never become part of its text.
    Result<std::vector<Row>> run(std::string_view statement, const std::vector<Value>& values = {});
    // Runs several statements, which take no values.
    Result<> run_script(const std::string& statements);
    // The first value that a statement returns, or nothing if it fails.
    std::optional<std::int64_t> number(std::string_view statement);
    // Either all that `work` changes reaches the disk, or nothing does.
    Result<> in_transaction(const std::function<Result<>()>& work);
    // Replaces all the content with that of `source`, in one transaction.
    Result<> copy_from(const Database& source);
    // The cause of the last failure.
    Trouble trouble() const { return trouble_; }

    // Moves the write-ahead log into the file and empties it. Returns false, without waiting, if another
    // connection is using the log.
    bool checkpoint();
    // Until this is called, closing leaves the file as it was found.
    void checkpoint_on_close();

private:
    explicit Database(sqlite3* handle);

    static Result<Database> connect(const std::string& path, std::string_view parameters, int flags);
    tl::unexpected<std::string> failure(int code);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
    Trouble trouble_{};
};

}  // namespace shrapnel::platform
