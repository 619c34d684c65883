#include "app/server/database/database_file.hpp"

#include <utility>

#include "engine/text.hpp"
#include "platform/clock.hpp"
#include "platform/disk.hpp"
#include "platform/system_path.hpp"

namespace shrapnel::app {
namespace {

using platform::Database;
using Trouble = Database::Trouble;

constexpr std::int64_t application_id = 0x53485250;  // SHRP.

// Returns why the file must be refused, or nothing. One statement reads the id, the version and the number of
// tables, so that another server which is just creating the file cannot change them in between.
std::optional<std::string> fault_in_header(Database& database, std::size_t newest) {
    const auto facts = database.run(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version");
    if (!facts && database.trouble() == Trouble::damaged) return "is damaged (" + facts.error() + ")";
    if (!facts) return std::nullopt;
    const Database::Row& row = facts->at(0);
    if (std::cmp_greater(row.number(1), newest))
        return fmt::format("is from a newer version: its schema is {}, and this one knows up to {}",
                           row.number(1), newest);
    if (row.number(1) < 0 || (row.number(0) != application_id && row.number(2) > 0))
        return "is not Shrapnel's";
    return std::nullopt;
}

std::optional<std::string> fault_in_pages(Database& database) {
    const auto check = database.run("PRAGMA quick_check(1)");
    if (check ? check->at(0).text(0) == "ok" : database.trouble() != Trouble::damaged) return std::nullopt;
    return fmt::format("is damaged ({})", clean_line(check ? check->at(0).text(0) : check.error(), 120, 400));
}

// The version is written even if it has not changed, so that success shows that the file can be written.
Result<> migrate(Database& database, DatabaseFile::Migrations steps) {
    if (auto set = database.run_script("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"); !set)
        return set;
    // This fails while another server has the file open, but that server has then set the mode already.
    database.run_script("PRAGMA journal_mode = WAL");
    return database.in_transaction([&]() -> Result<> {
        for (auto step = static_cast<std::size_t>(database.number("PRAGMA user_version").value_or(0));
             step < steps.size(); ++step) {
            if (auto done = database.run_script(std::string{steps[step]}); !done) return done;
        }
        // A backup that a server is started on is a backup no longer.
        return database.run_script(
            fmt::format("DROP VIEW IF EXISTS is_backup; PRAGMA application_id = {}; PRAGMA user_version = {}",
                        application_id, steps.size()));
    });
}

}  // namespace

Result<DatabaseFile> DatabaseFile::open(const std::string& path, Log& log, Migrations steps) {
    // Servers that start together would otherwise find a new file locked, and each take it for unusable.
    const platform::FolderLock lock{path};
    DatabaseFile file{path, log, steps};
    const auto obstacle = file.connect_for_writing(Check::every_page);
    if (!obstacle) return file;
    if (obstacle->trouble == Trouble::damaged) return fail("{}", obstacle->text);

    if (obstacle->trouble != Trouble::bad_statement) {
        const auto unreadable = file.connect_for_reading(Check::every_page);
        if (unreadable && unreadable->trouble == Trouble::damaged) return fail("{}", unreadable->text);
    }
    if (file.version() == 0) {
        return file.fall_back_to_memory(*obstacle).map([&](DatabaseFile memory) {
            log.warn("cannot use the database {}: {}; bans and statistics last only for this run", path,
                     obstacle->text);
            return memory;
        });
    }
    if (obstacle->trouble == Trouble::read_only) {
        file.access_ = Access::read_only;
        log.warn(
            "the database {} is read-only, or in a read-only folder; its bans hold, but nothing is added to "
            "it",
            path);
    } else {
        log.warn("cannot write to the database {}: {}; its bans hold, play goes on, and it is tried again",
                 path, obstacle->text);
    }
    return file;
}

Result<DatabaseFile> DatabaseFile::open_read_only(const std::string& path, Log& log, Migrations steps) {
    DatabaseFile file{path, log, steps};
    file.access_ = Access::read_only;
    const auto obstacle = file.connect_for_reading(Check::every_page);
    if (!obstacle) return file.version() > 0 ? std::move(file) : open_in_memory(log, steps);
    if (obstacle->trouble == Trouble::damaged) return fail("{}", obstacle->text);
    return file.fall_back_to_memory(*obstacle);
}

Result<DatabaseFile> DatabaseFile::open_in_memory(Log& log, Migrations steps) {
    auto memory = Database::open(":memory:");
    if (!memory) return fail(memory);
    if (const auto migrated = migrate(*memory, steps); !migrated) return fail(migrated);
    DatabaseFile file{"", log, steps};
    file.connection_ = std::make_unique<Database>(std::move(*memory));
    file.access_ = Access::memory;
    return file;
}

// A file with any content may hold bans, so the server must not start without it. That content may be all in
// the write-ahead log.
Result<DatabaseFile> DatabaseFile::fall_back_to_memory(const Obstacle& obstacle) {
    constexpr std::int64_t page_bytes = 4096;
    const auto files = platform::DatabaseFiles::at(path_);
    const bool may_have_content =
        files.main.bytes > page_bytes || (files.main.bytes > 0 && files.log.bytes > 0);
    const bool known_to_be_empty = connection_ != nullptr;
    if (may_have_content && !known_to_be_empty)
        return fail("cannot bring the database {} into use: {}", path_, obstacle.text);
    return open_in_memory(*log_, steps_);
}

// Any reason to refuse the file is reported as damage.
std::optional<DatabaseFile::Obstacle> DatabaseFile::check_and_adopt(Result<Database> opened, Check check) {
    if (!opened && !platform::is_special_file(path_)) return Obstacle{Trouble::read_only, opened.error()};
    auto fault = opened ? fault_in_header(*opened, steps_.size()) : "is not a plain file";
    if (!fault && check == Check::every_page) fault = fault_in_pages(*opened);
    if (fault) {
        return Obstacle{Trouble::damaged,
                        fmt::format("the database {} {}. It is left untouched: restore a backup, or move it "
                                    "away to start afresh",
                                    path_, *fault)};
    }
    connection_ = std::make_unique<Database>(std::move(*opened));
    return std::nullopt;
}

std::optional<DatabaseFile::Obstacle> DatabaseFile::connect_for_writing(Check check) {
    connection_.reset();
    if (auto obstacle = check_and_adopt(Database::open(path_), check)) return obstacle;
    if (const auto migrated = migrate(*connection_, steps_); !migrated) {
        Obstacle obstacle{connection_->trouble(), migrated.error()};
        connection_.reset();
        return obstacle;
    }
    connection_->checkpoint_on_close();
    access_ = Access::writable;
    empty_log();
    return std::nullopt;
}

std::optional<DatabaseFile::Obstacle> DatabaseFile::connect_for_reading(Check check) {
    connection_.reset();
    auto obstacle = check_and_adopt(Database::open_read_only(path_), check);
    if (!obstacle) take_note_of_files();
    return obstacle;
}

void DatabaseFile::empty_log() {
    if (!connection_ || access_ != Access::writable) return;
    log_has_writes_ = !connection_->checkpoint();
    take_note_of_files();
}

// In this order, what another server writes in between changes the data version afterwards.
void DatabaseFile::take_note_of_files() {
    data_version_ = connection_->number("PRAGMA data_version");
    files_ = platform::DatabaseFiles::at(path_);
}

Result<> DatabaseFile::follow_path() {
    if (access_ == Access::memory) return {};
    if (access_ == Access::read_only) return fail("it is read-only");
    if (auto released = release_if_changed(); !released) return released;
    if (connection_ && access_ == Access::writable) return {};

    access_ = Access::waiting;
    const Check check = connection_ ? Check::header : Check::every_page;
    const auto obstacle = connect_for_writing(check);
    if (!obstacle) return {};
    if (obstacle->trouble != Trouble::damaged) connect_for_reading(check);
    return fail("{}", obstacle->text);
}

// Closes the connection unless the files at the path are still the ones that it has open.
Result<> DatabaseFile::release_if_changed() {
    if (!connection_) return {};
    const auto found = platform::DatabaseFiles::at(path_);
    if (!found.main.exists()) return write_again();

    const bool moved = found.main.id != files_.main.id;
    // SQLite's data version shows a write by another connection, but not a copy made over the file. Nor does
    // it show another server's unfinished checkpoint, which leaves something in the log.
    const bool overwritten = !moved && found.log.bytes == 0 && found.main != files_.main &&
                             connection_->number("PRAGMA data_version") == data_version_;
    if (moved || overwritten) {
        log_->warn(
            "the database {} was replaced, and the new file is used from here on, with its bans and roles",
            path_);
    }
    if (moved) {
        release_moved_file();
    } else if (overwritten || found.log.id != files_.log.id || found.index.id != files_.index.id) {
        connection_.reset();
    } else if (found.main != files_.main) {
        take_note_of_files();
    }
    return {};
}

// A name that starts with "file:" would be read as a URI, which an absolute one never does. SQLite does not
// wait for the copy to reach the disk.
Result<> DatabaseFile::copy_to(const std::string& path) {
    platform::Disk{}.remove(path);
    auto copied = execute("VACUUM INTO ?",
                          {platform::path_text(std::filesystem::absolute(platform::system_path(path)))});
    if (copied) {
        const auto file = platform::File::open(path, platform::File::Mode::write_existing);
        if (const std::error_code error = file ? file->sync() : file.error())
            copied = fail("{}", error.message());
    }
    if (!copied) platform::Disk{}.remove(path);
    return copied;
}

// A deleted file can still be read through the open connection.
Result<> DatabaseFile::write_again() {
    const std::string copy = fmt::format("{}.new-{}", path_, platform::process_id());
    std::error_code error;
    std::filesystem::create_directories(platform::system_path(path_).parent_path(), error);
    if (const auto copied = copy_to(copy); !copied)
        return fail("it was deleted, and cannot be written again: {}", copied.error());
    release_moved_file();
    // Another server that shares the file may have written it again already, and be using that copy.
    error = platform::publish_file(copy, path_, platform::IfExists::keep);
    if (!error) platform::Disk{}.remove(copy);
    if (error) return fail("it was deleted, and its copy {} cannot be renamed: {}", copy, error.message());
    log_->warn("the database {} was deleted or moved away, and has been written again", path_);
    return {};
}

// The old log and its index must not be taken for those of the next file. But a log that holds another
// connection's writes belongs to that file already.
void DatabaseFile::release_moved_file() {
    if (log_has_writes_) connection_->checkpoint();
    connection_.reset();
    const auto found = platform::DatabaseFiles::at(path_);
    if (found.log.id != files_.log.id || (found.log.bytes > 0 && !log_has_writes_)) return;
    for (const auto& side_file : {found.log, found.index}) platform::Disk{}.remove(side_file.path);
}

std::int64_t DatabaseFile::version() {
    return connection_ ? connection_->number("PRAGMA user_version").value_or(0) : 0;
}

Result<std::vector<Database::Row>> DatabaseFile::run(std::string_view statement,
                                                     const std::vector<Database::Value>& values) {
    if (!connection_) return fail("the database cannot be read; the server's log says why");
    return connection_->run(statement, values);
}

Result<> DatabaseFile::in_transaction(const std::function<Result<>()>& work) {
    if (!connection_) return fail("the database is not open");
    auto done = connection_->in_transaction(work);
    if (access_ != Access::writable) return done;
    if (done && checkpoint_limit_.allow(platform::now())) {
        empty_log();
    } else if (done) {
        log_has_writes_ = true;
        take_note_of_files();
    } else if (connection_->trouble() == Trouble::bad_statement) {
        // Another program may have restored an older schema, which connecting again migrates.
        access_ = Access::waiting;
    }
    return done;
}

}  // namespace shrapnel::app
