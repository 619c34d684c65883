#include "app/server/database/backups.hpp"

#include "app/server/database/access_tables.hpp"
#include "platform/disk.hpp"
#include "platform/system_path.hpp"

namespace shrapnel::app {
namespace {

using platform::Database;
using platform::DatabaseFiles;

Result<> check_backup(const std::string& path, Log& log) {
    if (!platform::Disk{}.exists(path)) return fail("there is no file {}", path);
    auto file = DatabaseFile::open_read_only(path, log, migrations());
    if (!file || file->access() == DatabaseFile::Access::memory)
        return fail("{} is damaged, from a newer version, or no backup of Shrapnel's", path);
    return read_access(*file, {}).map([](const auto&) {});
}

Result<> copy_whole_file(const std::string& from, const std::string& to) {
    std::error_code error;
    std::filesystem::copy_file(platform::system_path(from), platform::system_path(to), error);
    if (error) return fail("cannot keep the old database as {}: {}", to, error.message());
    return {};
}

// A damaged database may still have its write-ahead log, which is kept with it.
Result<std::optional<std::string>> keep_old_database(const std::string& path) {
    const DatabaseFiles files = DatabaseFiles::at(path);
    if (files.main.bytes == 0) return std::nullopt;
    std::string kept = path + ".before-restore";
    for (int copy = 2; platform::Disk{}.exists(kept); ++copy)
        kept = fmt::format("{}.before-restore-{}", path, copy);
    return copy_whole_file(files.main.path, kept)
        .and_then(
            [&] { return files.log.bytes > 0 ? copy_whole_file(files.log.path, kept + "-wal") : Result<>{}; })
        .map([&] { return std::optional{kept}; });
}

// Leaving WAL mode moves the log into the file, and SQLite allows it only to the file's one user. Returns
// false if the file is too damaged for that.
Result<bool> take_sole_use(const std::string& path) {
    auto database = Database::open(path);
    if (!database) return fail("cannot open the database {}: {}", path, database.error());
    const auto changed = database->run_script("PRAGMA journal_mode = DELETE");
    if (changed || database->trouble() == Database::Trouble::damaged) return changed.has_value();
    if (database->trouble() == Database::Trouble::passing)
        return fail("the database {} is in use; stop every server that has it first", path);
    return fail("cannot write to the database {}: {}", path, changed.error());
}

// The file itself stays, so that it keeps its owner.
void empty_damaged_database(const std::string& path) {
    const DatabaseFiles files = DatabaseFiles::at(path);
    for (const auto& side_file : {files.log, files.index}) platform::Disk{}.remove(side_file.path);
    std::error_code ignored;
    std::filesystem::resize_file(platform::system_path(path), 0, ignored);
}

}  // namespace

Result<> write_backup(DatabaseFile& file, const std::string& path) {
    const DatabaseFiles old = DatabaseFiles::at(path);
    const DatabaseFiles own = DatabaseFiles::at(file.path());
    const bool is_own = old.main.exists() && (old.main.id == own.main.id || old.main.id == own.log.id);
    if (is_own || old.log.exists()) return fail("{} belongs to a database that is in use", path);
    if (old.main.exists()) {
        auto earlier = Database::open_read_only(path);
        if (!earlier || (old.main.bytes > 0 && !earlier->run("SELECT * FROM is_backup")))
            return fail("{} exists, and is no earlier backup", path);
    }
    std::error_code error;
    std::filesystem::create_directories(platform::system_path(path).parent_path(), error);
    const std::string partial = fmt::format("{}.partial-{}", path, platform::process_id());
    if (const auto copied = file.copy_to(partial); !copied)
        return fail("cannot write {}: {}", path, copied.error());
    const auto marked = Database::open(partial).and_then(
        [](Database copy) { return copy.run_script("CREATE VIEW is_backup AS SELECT 1"); });
    if (!marked) {
        platform::Disk{}.remove(partial);
        return fail("cannot write {}: {}", path, marked.error());
    }
    error = platform::publish_file(partial, path, platform::IfExists::replace);
    platform::Disk{}.remove(partial);
    if (error) return fail("cannot write {}: {}", path, error.message());
    return {};
}

// Copying the backup over the file would not do: a log that a crash has left would be replayed over it.
// SQLite's own copy is one transaction, so a crash in the middle of it leaves the old content.
Result<std::optional<std::string>> restore_backup(const std::string& backup, const std::string& path,
                                                  Log& log) {
    if (const auto checked = check_backup(backup, log); !checked) return fail(checked);
    if (DatabaseFiles::at(backup).main.id == DatabaseFiles::at(path).main.id)
        return fail("{} is the database itself", backup);
    const platform::FolderLock lock{path};
    const auto readable = take_sole_use(path);
    if (!readable) return fail(readable);
    auto kept = keep_old_database(path);
    if (!kept) return kept;
    if (!*readable) empty_damaged_database(path);
    auto source = Database::open_read_only(backup);
    if (!source) return fail("cannot read {}: {}", backup, source.error());
    const auto copied = Database::open(path).and_then([&](Database database) {
        return database.copy_from(*source).and_then(
            [&] { return database.run_script("DROP VIEW IF EXISTS is_backup"); });
    });
    if (!copied) return fail("cannot write to the database {}: {}", path, copied.error());
    return kept;
}

}  // namespace shrapnel::app
