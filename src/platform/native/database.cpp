#include "platform/native/database.hpp"

#include <sqlite3.h>
#include <unistd.h>

#include <filesystem>

#include "engine/overloaded.hpp"

namespace shrapnel::platform {

std::int64_t Database::Row::number(std::size_t column) const {
    const auto* found = std::get_if<std::int64_t>(&values.at(column));
    return found ? *found : 0;
}

std::string Database::Row::text(std::size_t column) const {
    const auto* found = std::get_if<std::string>(&values.at(column));
    return found ? *found : "";
}

Database::Database(sqlite3* handle) : handle_{handle, sqlite3_close} {}

Result<Database> Database::open(const std::string& path) {
    constexpr int busy_timeout_ms = 1000;
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path{path}.parent_path(), ignored);
    sqlite3* handle = nullptr;
    const std::string file = path.starts_with("file:") ? "./" + path : path;
    const int code =
        sqlite3_open_v2(file.c_str(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
    Database database{handle};
    if (code != SQLITE_OK) return fail("{}", sqlite3_errstr(code));
    sqlite3_busy_timeout(handle, busy_timeout_ms);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    return database;
}

Result<Database> Database::open_read_only(const std::string& path) {
    const std::filesystem::path file = std::filesystem::absolute(path);
    if (::access(file.parent_path().c_str(), W_OK) == 0) return fail("its folder can be written");
    std::string uri = "file:";
    for (const char letter : file.string()) uri += fmt::format("%{:02x}", static_cast<std::uint8_t>(letter));
    sqlite3* handle = nullptr;
    const int code = sqlite3_open_v2((uri + "?immutable=1").c_str(), &handle,
                                     SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
    Database database{handle};
    if (code != SQLITE_OK) return fail("{}", sqlite3_errstr(code));
    return database;
}

void Database::checkpoint_on_close() {
    sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
}

bool Database::found_damage() const {
    return last_code_ == SQLITE_CORRUPT || last_code_ == SQLITE_NOTADB;
}

Result<> Database::run_script(const std::string& statements) {
    last_code_ = sqlite3_exec(handle_.get(), statements.c_str(), nullptr, nullptr, nullptr);
    if (last_code_ != SQLITE_OK) return fail("{}", sqlite3_errmsg(handle_.get()));
    return {};
}

Result<std::vector<Database::Row>> Database::run(std::string_view statement,
                                                 const std::vector<Value>& values) {
    sqlite3_stmt* prepared = nullptr;
    last_code_ = sqlite3_prepare_v2(handle_.get(), std::to_address(statement.begin()),
                                    static_cast<int>(statement.size()), &prepared, nullptr);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner{prepared, sqlite3_finalize};
    if (last_code_ != SQLITE_OK) return fail("{}", sqlite3_errmsg(handle_.get()));
    for (int place = 1; const Value& value : values) {
        std::visit(Overloaded{[](std::nullptr_t) {},
                              [&](std::int64_t number) { sqlite3_bind_int64(prepared, place, number); },
                              [&](const std::string& text) {
                                  sqlite3_bind_text(prepared, place, text.data(),
                                                    static_cast<int>(text.size()), nullptr);
                              }},
                   value);
        ++place;
    }
    std::vector<Row> rows;
    while ((last_code_ = sqlite3_step(prepared)) == SQLITE_ROW) {
        std::vector<Value>& row = rows.emplace_back().values;
        for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
            const int type = sqlite3_column_type(prepared, column);
            row.emplace_back();
            if (type == SQLITE_INTEGER) row.back() = std::int64_t{sqlite3_column_int64(prepared, column)};
            if (type == SQLITE_TEXT)
                row.back() =
                    std::string{reinterpret_cast<const char*>(sqlite3_column_text(prepared, column))};
        }
    }
    if (last_code_ != SQLITE_DONE) return fail("{}", sqlite3_errmsg(handle_.get()));
    return rows;
}

}  // namespace shrapnel::platform
