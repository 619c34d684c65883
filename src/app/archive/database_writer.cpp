#include "app/archive/database_writer.hpp"

#include "engine/overloaded.hpp"
#include "platform/clock.hpp"

namespace shrapnel::app {

DatabaseWriter::~DatabaseWriter() {
    leaving_ = true;
    bell_.release();
}

bool DatabaseWriter::hand(Job job) {
    // Statistics stop short of the limit, so that there is still room for a ban.
    const std::size_t limit = std::holds_alternative<BanChange>(job) ? max_waiting : max_waiting - 512;
    const bool urgent = !std::holds_alternative<server::PlayerRecord>(job);
    if (waiting() >= limit || !jobs_.push(std::move(job))) {
        if (lost_++ == 0) log_.error("the database is too far behind, so records are being dropped");
        return false;
    }
    if (urgent || jobs_.size() == 1) bell_.release();
    return true;
}

void DatabaseWriter::run() {
    for (bool last = false; !last;) {
        if (unwritten_.empty()) {
            bell_.acquire();
        } else {
            bell_.try_acquire_for(1s);
        }
        while (bell_.try_acquire()) continue;
        last = leaving_;
        std::vector<Question> questions;
        while (auto job = jobs_.pop()) {
            if (auto* question = std::get_if<Question>(&*job)) {
                questions.push_back(std::move(*question));
            } else {
                unwritten_.push_back(std::move(*job));
                ++unwritten_count_;
            }
        }
        write();
        for (const Question& question : questions) question(archive_);
    }
    if (!unwritten_.empty()) log_.error("{} records could not be written to the database", unwritten_.size());
}

Result<> DatabaseWriter::write(const Job& job) {
    return std::visit(Overloaded{
                          [](const Question&) { return Result<>{}; },
                          [&](const BanChange& change) {
                              return change.lifts ? archive_.remove(change.ban)
                                                  : archive_.add(change.ban, platform::date());
                          },
                          [&](const auto& record) { return archive_.add(record, platform::date()); },
                      },
                      job);
}

void DatabaseWriter::write() {
    if (unwritten_.empty()) return;
    const auto done = archive_.in_transaction([this]() -> Result<> {
        for (const Job& job : unwritten_) {
            if (auto written = write(job); !written) return written;
        }
        return {};
    });
    if (!done && warnings_.allow(platform::now()))
        log_.error("cannot write to the database: {}; play goes on, and it is tried again", done.error());
    if (std::exchange(failing_, !done) && done) log_.info("the database is being written again");
    if (!done) return;
    unwritten_count_ = 0;
    for (const Job& job : std::exchange(unwritten_, {})) {
        if (const auto* change = std::get_if<BanChange>(&job)) change->on_disk();
    }
}

}  // namespace shrapnel::app
