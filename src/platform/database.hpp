// An SQLite file.
#pragma once

#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "engine/result.hpp"

struct sqlite3;

namespace shrapnel::platform {

// One thread at a time may use it.
class Database {
public:
    using Value = std::variant<std::nullptr_t, std::int64_t, std::string>;

    // A column of another type reads as 0 or as empty.
    struct Row {
        std::vector<Value> values;

        std::int64_t number(std::size_t column) const;
        std::string text(std::size_t column) const;
    };

    // It makes the file and its folders if need be, and changes nothing else. ":memory:" is no file.
    static Result<Database> open(const std::string& path);

    // For a file that is there, in a folder where nothing can be written.
    static Result<Database> open_frozen(const std::string& path);

    // One statement. Values are bound to its question marks, and never become part of it.
    Result<std::vector<Row>> run(std::string_view statement, const std::vector<Value>& values = {});
    // Several, with no values.
    Result<> run_script(const std::string& statements);
    // Whether the last failure was the fault of what is in the file.
    bool found_damage() const;
    // Until this is called, closing leaves the file as it was found.
    void tidy_up_on_close();

private:
    explicit Database(sqlite3* handle);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
    int last_code_ = 0;
};

}  // namespace shrapnel::platform
