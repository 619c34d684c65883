#include "platform/native/database.hpp"

#include <sqlite3.h>

#include <cerrno>

#include "engine/overloaded.hpp"
#include "platform/disk.hpp"
#include "platform/system_path.hpp"

namespace shrapnel::platform {
namespace {

constexpr int busy_timeout_ms = 1000;

DatabaseFiles::File look_at_file(const std::string& path) {
    const FileStatus status = status_of(path).value_or(FileStatus{});
    return {.path = path, .id = status.id, .bytes = status.bytes, .modified_ns = status.modified_ns};
}

bool means_no_space(std::error_code error) {
    return means_disk_full(error) || error == std::errc::file_too_large;
}

}  // namespace

// SQLite follows symbolic links, and keeps the log beside the real file.
DatabaseFiles DatabaseFiles::at(const std::string& path) {
    std::error_code error;
    const std::string real = path_text(std::filesystem::weakly_canonical(system_path(path), error));
    const std::string& name = error ? path : real;
    return {
        .main = look_at_file(name), .log = look_at_file(name + "-wal"), .index = look_at_file(name + "-shm")};
}

std::int64_t Database::Row::number(std::size_t column) const {
    const auto* found = std::get_if<std::int64_t>(&values.at(column));
    return found ? *found : 0;
}

std::string Database::Row::text(std::size_t column) const {
    const auto* found = std::get_if<std::string>(&values.at(column));
    return found ? *found : "";
}

Database::Database(sqlite3* handle) : handle_{handle, sqlite3_close} {}

Result<Database> Database::connect(const std::string& path, std::string_view parameters, int flags) {
    if (is_special_file(path)) return fail("it is not a plain file");
    std::string uri = "file:";
    for (const char letter : path) uri += fmt::format("%{:02x}", static_cast<std::uint8_t>(letter));
    uri += parameters;
    sqlite3* handle = nullptr;
    const int code = sqlite3_open_v2(uri.c_str(), &handle, flags | SQLITE_OPEN_URI, nullptr);
    Database database{handle};
    if (code != SQLITE_OK) return fail("{}", sqlite3_errstr(code));
    sqlite3_busy_timeout(handle, busy_timeout_ms);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    return database;
}

Result<Database> Database::open(const std::string& path) {
    std::error_code ignored;
    std::filesystem::create_directories(system_path(path).parent_path(), ignored);
    return connect(path, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
}

// An ordinary reader creates the log and its index if they are missing, and may have to grow the index. Where
// there is no log, `immutable` avoids that; but it would ignore a log. Where there is a log and no usable
// index, exclusive mode keeps the index in memory, and unix-none or win32-none skips the write lock that this
// mode takes.
Result<Database> Database::open_read_only(const std::string& path) {
    const auto try_to_read = [&](std::string_view parameters, const std::string& setup) {
        return connect(path, parameters, SQLITE_OPEN_READONLY)
            .and_then([&](Database database) -> Result<Database> {
                const auto read = database.run_script(setup + "SELECT count(*) FROM sqlite_master");
                if (!read && database.trouble() != Trouble::damaged) return fail(read);
                return database;
            });
    };
    const DatabaseFiles files = DatabaseFiles::at(path);
    if (files.log.exists() && files.index.exists()) {
        if (auto shared = try_to_read("", "")) return shared;
    }
    if (files.log.bytes == 0) return try_to_read("?immutable=1", "");
    return try_to_read(fmt::format("?vfs={}-none", sqlite3_vfs_find(nullptr)->zName),
                       "PRAGMA locking_mode = EXCLUSIVE; ");
}

// SQLite reports a lack of space as such only for a plain write. For the log's index, a new file or a quota
// it gives a general code, and only the system can tell.
tl::unexpected<std::string> Database::failure(int code) {
    const std::error_code c_error{errno, std::generic_category()};
    const std::error_code system_error{sqlite3_system_errno(handle_.get()), std::system_category()};
    const char* path = sqlite3_db_filename(handle_.get(), "main");
    const bool no_space =
        means_no_space(c_error) || means_no_space(system_error) || (path && is_out_of_inodes(path));
    switch (code) {
        case SQLITE_CORRUPT:
        case SQLITE_NOTADB: trouble_ = Trouble::damaged; break;
        case SQLITE_FULL: trouble_ = Trouble::disk_full; break;
        case SQLITE_IOERR: trouble_ = no_space ? Trouble::disk_full : Trouble::passing; break;
        case SQLITE_CANTOPEN: trouble_ = no_space ? Trouble::disk_full : Trouble::read_only; break;
        case SQLITE_READONLY:
        case SQLITE_PERM: trouble_ = Trouble::read_only; break;
        case SQLITE_BUSY:
        case SQLITE_PROTOCOL: trouble_ = Trouble::passing; break;
        default: trouble_ = Trouble::bad_statement;
    }
    return fail("{}", trouble_ == Trouble::disk_full ? "the disk is full" : sqlite3_errmsg(handle_.get()));
}

bool Database::checkpoint() {
    sqlite3_busy_timeout(handle_.get(), 0);
    const int code =
        sqlite3_wal_checkpoint_v2(handle_.get(), nullptr, SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    sqlite3_busy_timeout(handle_.get(), busy_timeout_ms);
    return code == SQLITE_OK;
}

void Database::checkpoint_on_close() {
    sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
}

Result<> Database::in_transaction(const std::function<Result<>()>& work) {
    auto done = run_script("BEGIN IMMEDIATE").and_then(work).and_then([&] { return run_script("COMMIT"); });
    // Some failures have rolled back already. This then fails too, which must not hide their cause.
    if (!done) sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    return done;
}

Result<> Database::copy_from(const Database& source) {
    errno = 0;
    sqlite3_backup* backup = sqlite3_backup_init(handle_.get(), "main", source.handle_.get(), "main");
    if (!backup) return failure(sqlite3_errcode(handle_.get()));
    const int code = sqlite3_backup_step(backup, -1);
    sqlite3_backup_finish(backup);
    if (code != SQLITE_DONE) return failure(code);
    return {};
}

std::optional<std::int64_t> Database::number(std::string_view statement) {
    const auto rows = run(statement);
    return rows && !rows->empty() ? std::optional{rows->front().number(0)} : std::nullopt;
}

Result<> Database::run_script(const std::string& statements) {
    errno = 0;
    const int code = sqlite3_exec(handle_.get(), statements.c_str(), nullptr, nullptr, nullptr);
    if (code != SQLITE_OK) return failure(code);
    return {};
}

Result<std::vector<Database::Row>> Database::run(std::string_view statement,
                                                 const std::vector<Value>& values) {
    sqlite3_stmt* prepared = nullptr;
    errno = 0;
    int code = sqlite3_prepare_v2(handle_.get(), std::to_address(statement.begin()),
                                  static_cast<int>(statement.size()), &prepared, nullptr);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner{prepared, sqlite3_finalize};
    if (code != SQLITE_OK) return failure(code);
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
    while ((code = sqlite3_step(prepared)) == SQLITE_ROW) {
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
    if (code != SQLITE_DONE) return failure(code);
    return rows;
}

}  // namespace shrapnel::platform
