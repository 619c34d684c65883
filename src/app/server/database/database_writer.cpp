#include "app/server/database/database_writer.hpp"

#include "engine/overloaded.hpp"
#include "platform/clock.hpp"

namespace shrapnel::app {

DatabaseWriter::DatabaseWriter(ServerDatabase database, AccessFeed feed, StorePolicy policy, Log& log)
    : database_{std::move(database)},
      read_only_{database_.file().access() == DatabaseFile::Access::read_only},
      in_memory_{database_.file().access() == DatabaseFile::Access::memory},
      log_{log},
      policy_{std::move(policy)},
      feed_{std::move(feed)} {
    worker_.post_after({}, [this] { flush_every_second(); });
}

// NOLINTNEXTLINE(bugprone-exception-escape): running out of memory here should end the program.
DatabaseWriter::~DatabaseWriter() {
    worker_.post([this] { flush(); });
    worker_.stop();
    if (!unwritten_.empty()) log_.error("{} records could not be written to the database", unwritten_.size());
}

void DatabaseWriter::deliver_changes_to(Deliver deliver) {
    const std::scoped_lock lock{mutex_};
    deliver_ = std::move(deliver);
}

void DatabaseWriter::set_policy(StorePolicy policy) {
    const std::scoped_lock lock{mutex_};
    policy_ = std::move(policy);
}

bool DatabaseWriter::submit(Job job) {
    constexpr std::size_t reserved_for_actions = 512;
    const bool urgent = !std::holds_alternative<server::PlayerRecord>(job);
    if (std::holds_alternative<Query>(job)) {
        // A query needs no write, so the records that cannot be written do not count against it.
        if (jobs_.size() >= max_waiting - reserved_for_actions || !jobs_.push(std::move(job))) return false;
    } else if (read_only_) {
        return false;
    } else {
        const std::size_t limit =
            max_waiting - (std::holds_alternative<ActionJob>(job) ? 0 : reserved_for_actions);
        if (waiting() >= limit || !jobs_.push(std::move(job))) {
            if (lost_++ == 0) log_.error("the database is too far behind, so records are being dropped");
            return false;
        }
    }
    // Player records come in bursts, and the flush for the first of them takes the others too.
    if (urgent || jobs_.size() == 1) worker_.post([this] { flush(); });
    return true;
}

void DatabaseWriter::flush_every_second() {
    flush();
    follow_changes();
    worker_.post_after(1s, [this] { flush_every_second(); });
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
    std::unique_lock lock{mutex_};
    const StorePolicy policy = policy_;
    lock.unlock();
    const bool expiry_is_due = policy != last_policy_ || platform::now() > last_batch_ + 1h;
    if (!unwritten_.empty() || (expiry_is_due && file.access() == DatabaseFile::Access::writable)) {
        write_batch(policy);
    } else if (file.follow_path() && file.log_has_writes()) {
        file.empty_log();
    }
    for (const Query& query : queries) query(database_);
}

Result<> DatabaseWriter::write(const Job& job, const StorePolicy& policy) {
    const server::Date today = platform::date();
    return std::visit(Overloaded{[](const Query&) { return Result<>{}; },
                                 [&](const ActionJob& done) {
                                     return store_action(database_.file(), done.action, policy, today);
                                 },
                                 [&](const auto& record) { return database_.add(record, today, policy); }},
                      job);
}

void DatabaseWriter::write_batch(const StorePolicy& policy) {
    DatabaseFile& file = database_.file();
    const auto write_all = [&]() -> Result<> {
        for (const Job& job : unwritten_) {
            if (auto written = write(job, policy); !written) return written;
        }
        return remove_expired_bans_and_mutes(file, platform::date()).and_then([&] {
            return remove_old_addresses(file, policy, platform::date());
        });
    };
    last_policy_ = policy;
    last_batch_ = platform::now();
    const auto done = file.follow_path().and_then([&] { return file.in_transaction(write_all); });
    if (!done && warnings_.allow(platform::now()))
        log_.error("cannot write to the database: {}; play goes on, and it is tried again", done.error());
    if (failing_ && done) log_.info("the database is being written again");
    failing_ = !done;
    if (!done) return;
    unwritten_count_ = 0;
    for (const Job& job : std::exchange(unwritten_, {})) {
        const auto* stored = std::get_if<ActionJob>(&job);
        if (!stored) continue;
        for (const server::AccessChange& change : stored->action.changes) feed_.note_stored(change);
        if (stored->on_disk) stored->on_disk();
    }
}

void DatabaseWriter::follow_changes() {
    DatabaseFile& file = database_.file();
    if (file.access() != DatabaseFile::Access::writable) return;
    auto changes = feed_.poll(file, platform::date());
    const std::string error = changes ? "" : changes.error();
    if (!changes && error != feed_error_)
        log_.error("cannot follow the database: {}; the bans, mutes and roles stay as they are", error);
    feed_error_ = error;
    if (changes) std::ranges::move(*changes, std::back_inserter(undelivered_));
    const std::scoped_lock lock{mutex_};
    if (!undelivered_.empty() && deliver_ && deliver_(undelivered_)) undelivered_.clear();
}

}  // namespace shrapnel::app
