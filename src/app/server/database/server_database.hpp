// The database of bans, lifetime statistics and results. docs/admin.md has its tables.
#pragma once

#include "engine/io/log.hpp"
#include "platform/native/database.hpp"
#include "server/events.hpp"
#include "server/social/bans.hpp"

namespace shrapnel::app {

// The script at index N takes a database from schema version N to N + 1. A released script never changes.
std::span<const std::string_view> migrations();

// Parses a key in hexadecimal, an IP address, or ADDRESS/BITS.
Result<server::Ban> parse_ban_target(std::string_view text);

class ServerDatabase {
public:
    // A file that is damaged, newer or not ours is refused and left untouched. If no file can be made, this
    // warns and keeps the database in memory.
    static Result<ServerDatabase> open(const std::string& path, Log& log,
                                       std::span<const std::string_view> steps = migrations());

    bool on_disk() const { return on_disk_; }
    // Either all that `work` changes reaches the disk, or nothing does.
    Result<> in_transaction(const std::function<Result<>()>& work);

    Result<> add(const server::PlayerRecord& record, server::Date now);
    Result<> add(const server::MatchRecord& record, server::Date now);
    Result<> add(const server::Ban& ban, server::Date now);
    Result<> remove(const server::Ban& ban);

    Result<std::vector<server::Ban>> bans(server::Date now);
    // Returns the answer as lines of text. A player is found by key, or by the name that they last used.
    Result<std::string> answer(const protocol::AskStats& query);

private:
    explicit ServerDatabase(platform::Database database) : database_{std::move(database)} {}

    Result<std::string> top();
    Result<std::string> stats(const std::string& key_or_name);
    Result<std::string> latest_matches();
    // Returns why the file must be refused, or nothing if it can be used.
    std::optional<std::string> refusal_reason(std::size_t newest);
    Result<> migrate(std::span<const std::string_view> steps);
    Result<> execute(std::string_view statement, const std::vector<platform::Database::Value>& values = {});
    std::optional<std::int64_t> number(std::string_view statement);

    platform::Database database_;
    bool on_disk_ = false;
};

}  // namespace shrapnel::app
