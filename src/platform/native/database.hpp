// An SQLite file.
#pragma once

#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "engine/result.hpp"

struct sqlite3;

namespace shrapnel::platform {

// Only one thread at a time may use a Database.
class Database {
public:
    using Value = std::variant<std::nullptr_t, std::int64_t, std::string>;

    // A column of another type reads as 0 or as empty.
    struct Row {
        std::vector<Value> values;

        std::int64_t number(std::size_t column) const;
        std::string text(std::size_t column) const;
    };

    // Creates the file and its folders if they are missing, and changes nothing else. The path ":memory:"
    // opens a database in memory.
    static Result<Database> open(const std::string& path);

    // Opens an existing file in a read-only folder. Fails if the folder can be written.
    static Result<Database> open_read_only(const std::string& path);

    // Runs one statement. The values are bound to its question marks, and never become part of its text.
    Result<std::vector<Row>> run(std::string_view statement, const std::vector<Value>& values = {});
    // Runs several statements, which take no values.
    Result<> run_script(const std::string& statements);
    // Whether the last failure was caused by a corrupt file.
    bool found_damage() const;
    // Until this is called, closing leaves the file as it was found.
    void checkpoint_on_close();

private:
    explicit Database(sqlite3* handle);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
    int last_code_ = 0;
};

}  // namespace shrapnel::platform
