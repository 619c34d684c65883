// The database of bans, lifetime statistics and results. docs/admin.md has its tables.
#pragma once

#include "app/server/database/database_file.hpp"
#include "server/events.hpp"
#include "server/social/bans.hpp"

namespace shrapnel::app {

// A released script never changes.
DatabaseFile::Migrations migrations();

// Parses a key in hexadecimal, an IP address, or ADDRESS/BITS.
Result<server::Ban> parse_ban_target(std::string_view text);

class ServerDatabase {
public:
    // See DatabaseFile::open.
    static Result<ServerDatabase> open(const std::string& path, Log& log,
                                       DatabaseFile::Migrations steps = migrations());
    // Refuses what `open` refuses, and touches nothing. The result is in memory, and holds the file's bans.
    static Result<ServerDatabase> open_for_check(const std::string& path, Log& log);

    DatabaseFile& file() { return file_; }

    Result<> add(const server::PlayerRecord& record, server::Date now);
    Result<> add(const server::MatchRecord& record, server::Date now);
    Result<> add(const server::Ban& ban, server::Date now);
    Result<> remove(const server::Ban& ban);
    Result<> remove_expired_bans(server::Date now);

    Result<std::vector<server::Ban>> bans(server::Date now);
    // Returns the answer as lines of text. A player is found by key, or by the name that they last used.
    Result<std::string> answer(const protocol::AskStats& query);

private:
    explicit ServerDatabase(DatabaseFile file) : file_{std::move(file)} {}

    Result<std::string> top();
    Result<std::string> stats(const std::string& key_or_name);
    Result<std::string> latest_matches();
    Result<> execute(std::string_view statement, const std::vector<platform::Database::Value>& values = {});

    DatabaseFile file_;
};

}  // namespace shrapnel::app
