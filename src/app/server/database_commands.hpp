// The console commands that read and back up the database. It also records the commands that change a running
// server, apart from those of ModerationConsole.
#pragma once

#include "app/server/server_host.hpp"

namespace shrapnel::app {

class DatabaseCommands {
public:
    DatabaseCommands(Context& context, ServerHost& host);
    DatabaseCommands(const DatabaseCommands&) = delete;
    DatabaseCommands& operator=(const DatabaseCommands&) = delete;

    // For --restore. Call it before the server starts.
    Result<> restore(const std::string& backup);

private:
    Result<> print(const std::function<Result<Words>(ServerDatabase&)>& query);
    Result<> results(Arguments arguments);
    Result<> backup(const std::string& path);
    void record(const std::string& command, const std::string& detail);

    Context& context_;
    ServerHost& host_;
};

}  // namespace shrapnel::app
