// The commands that watch over a running server and its people.
#pragma once

#include "app/commands/playing.hpp"

namespace shrapnel::app {

// What can be told, without a server, of whether a command in a config will work.
Result<> check_launch_command(const Words& words);

class Admin {
public:
    Admin(Context& context, ServerHost& hosting, ClientSession& playing);
    Admin(const Admin&) = delete;
    Admin& operator=(const Admin&) = delete;

private:
    void add_host_commands();
    void add_guest_commands();
    // Runs `task` on the server's thread, and prints the lines that it gives.
    Result<> ask(const std::function<Result<Words>(server::Server&)>& task);

    Result<> status(Arguments arguments);
    Result<> perf(Arguments arguments);
    Result<> kick(Arguments arguments);
    Result<> mute(const std::string& who, const std::string& minutes);
    Result<> ban(Arguments arguments);
    Result<> unban(const std::string& target);
    Result<> list_bans();
    Result<> save(const server::Ban& ban, bool lifts);
    Result<> look_up(const protocol::AskStats& question);
    Result<> vote(Arguments arguments);
    Result<> rcon(Arguments arguments);

    Context& context_;
    ServerHost& hosting_;
    ClientSession& playing_;
};

}  // namespace shrapnel::app
