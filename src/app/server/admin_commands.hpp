// The console commands that inspect a running server and moderate its players.
#pragma once

#include "app/server/server_host.hpp"

namespace shrapnel::app {

// Finds the mistakes in a config's command that can be found without a server.
Result<> check_launch_command(const Words& words);

class AdminCommands {
public:
    AdminCommands(Context& context, ServerHost& host);
    AdminCommands(const AdminCommands&) = delete;
    AdminCommands& operator=(const AdminCommands&) = delete;

private:
    void add_commands();
    // Runs `task` on the server's thread, and prints the lines that it returns.
    Result<> run_on_server(const std::function<Result<Words>(server::Server&)>& task);

    Result<> status(Arguments arguments);
    Result<> perf(Arguments arguments);
    Result<> kick(Arguments arguments);
    Result<> mute(const std::string& who, const std::string& minutes);
    Result<> ban(Arguments arguments);
    Result<> unban(const std::string& target);
    Result<> list_bans(std::string_view filter);
    // A copy, so that searching and formatting a long list holds up no frame.
    Result<std::vector<server::Ban>> bans_in_force();
    // Returns the line that tells the admin whether the change is on the disk.
    std::string save(const server::Ban& ban, bool removes);

    Context& context_;
    ServerHost& host_;
};

}  // namespace shrapnel::app
