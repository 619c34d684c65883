#include "app/server/database/database_writer.hpp"

#include "engine/overloaded.hpp"
#include "platform/clock.hpp"

namespace shrapnel::app {

DatabaseWriter::DatabaseWriter(ServerDatabase database, Log& log)
    : database_{std::move(database)},
      read_only_{database_.file().access() == DatabaseFile::Access::read_only},
      in_memory_{database_.file().access() == DatabaseFile::Access::memory},
      log_{log} {
    worker_.post([this] { flush(); });
}

// NOLINTNEXTLINE(bugprone-exception-escape): running out of memory here should end the program.
DatabaseWriter::~DatabaseWriter() {
    worker_.post([this] { flush(); });
    worker_.stop();
    if (!unwritten_.empty()) log_.error("{} records could not be written to the database", unwritten_.size());
}

bool DatabaseWriter::submit(Job job) {
    constexpr std::size_t reserved_for_bans = 512;
    const bool urgent = !std::holds_alternative<server::PlayerRecord>(job);
    if (std::holds_alternative<Query>(job)) {
        // A query needs no write, so the records that cannot be written do not count against it.
        if (jobs_.size() >= max_waiting - reserved_for_bans || !jobs_.push(std::move(job))) return false;
    } else if (read_only_) {
        return false;
    } else {
        const std::size_t limit =
            max_waiting - (std::holds_alternative<BanChange>(job) ? 0 : reserved_for_bans);
        if (waiting() >= limit || !jobs_.push(std::move(job))) {
            if (lost_++ == 0) log_.error("the database is too far behind, so records are being dropped");
            return false;
        }
    }
    // Player records come in bursts, and the flush for the first of them takes the others too.
    if (urgent || jobs_.size() == 1) worker_.post([this] { flush(); });
    return true;
}

void DatabaseWriter::flush() {
    std::vector<Query> queries;
    while (auto job = jobs_.pop()) {
        if (auto* query = std::get_if<Query>(&*job)) {
            queries.push_back(std::move(*query));
        } else {
            unwritten_.push_back(std::move(*job));
            ++unwritten_count_;
        }
    }
    DatabaseFile& file = database_.file();
    // The first batch is written even if it is empty, to delete the bans that expired while the server was
    // off.
    const bool first = !wrote_first_batch_;
    wrote_first_batch_ = true;
    if (!unwritten_.empty() || (first && file.access() == DatabaseFile::Access::writable)) {
        write_batch();
    } else if (file.follow_path() && file.log_has_writes()) {
        file.empty_log();
    }
    for (const Query& query : queries) query(database_);
    if ((unwritten_.empty() && !file.log_has_writes()) || retry_scheduled_) return;
    retry_scheduled_ = true;
    worker_.post_after(1s, [this] {
        retry_scheduled_ = false;
        flush();
    });
}

Result<> DatabaseWriter::write(const Job& job) {
    return std::visit(Overloaded{
                          [](const Query&) { return Result<>{}; },
                          [&](const BanChange& change) {
                              return change.removes ? database_.remove(change.ban)
                                                    : database_.add(change.ban, platform::date());
                          },
                          [&](const auto& record) { return database_.add(record, platform::date()); },
                      },
                      job);
}

void DatabaseWriter::write_batch() {
    const auto write_all = [this]() -> Result<> {
        for (const Job& job : unwritten_) {
            if (auto written = write(job); !written) return written;
        }
        return database_.remove_expired_bans(platform::date());
    };
    DatabaseFile& file = database_.file();
    const auto done = file.follow_path().and_then([&] { return file.in_transaction(write_all); });
    if (!done && warnings_.allow(platform::now()))
        log_.error("cannot write to the database: {}; play goes on, and it is tried again", done.error());
    if (failing_ && done) log_.info("the database is being written again");
    failing_ = !done;
    if (!done) return;
    unwritten_count_ = 0;
    for (const Job& job : std::exchange(unwritten_, {})) {
        if (const auto* change = std::get_if<BanChange>(&job)) change->on_disk();
    }
}

}  // namespace shrapnel::app
