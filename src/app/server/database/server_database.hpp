// The server's database, and its tables of lifetime statistics and results.
#pragma once

#include "app/server/database/people_tables.hpp"
#include "server/events.hpp"

namespace shrapnel::app {

class ServerDatabase {
public:
    // See DatabaseFile::open.
    static Result<ServerDatabase> open(const std::string& path, Log& log,
                                       DatabaseFile::Migrations steps = migrations());
    // Refuses what `open` refuses, and touches nothing. The result is in memory, and holds what a config's
    // commands need of the file: the bans, mutes and roles, and the players' keys.
    static Result<ServerDatabase> open_for_check(const std::string& path, Log& log);

    DatabaseFile& file() { return file_; }

    Result<> add(const server::PlayerRecord& record, server::Date now, const StorePolicy& policy = {});
    Result<> add(const server::MatchRecord& record, server::Date now, const StorePolicy& policy = {});

    // The round that ended `rounds_ago` rounds before the last one on the server of that name.
    Result<server::MatchRecord> result(const std::string& server_name, std::int64_t rounds_ago);
    // Returns the answer as lines of text. A player is found by key or key prefix, or by the name that they
    // last used.
    Result<std::string> answer(const protocol::AskStats& query);

private:
    explicit ServerDatabase(DatabaseFile file) : file_{std::move(file)} {}

    Result<std::string> top();
    Result<std::string> stats(const std::string& key_or_name);
    Result<std::string> latest_matches();

    DatabaseFile file_;
};

}  // namespace shrapnel::app
