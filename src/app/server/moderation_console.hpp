// Puts server::ModerationCommands on the console. It looks up the players who have left, and stores what was
// done.
#pragma once

#include "app/server/server_host.hpp"

namespace shrapnel::app {

// Finds the mistakes in a config's command that can be found without a server.
Result<> check_launch_command(const Words& words);

class ModerationConsole {
public:
    ModerationConsole(Context& context, ServerHost& host);
    ModerationConsole(const ModerationConsole&) = delete;
    ModerationConsole& operator=(const ModerationConsole&) = delete;

private:
    Result<> run(const std::string& name, Arguments arguments);
    Result<> look_up_target(server::ModerationRequest& request);
    // Returns the line that tells the admin what was done, and whether a change is on the disk.
    std::string save(const server::ModerationOutcome& outcome);
    Result<> list_bans(std::string_view filter);

    Context& context_;
    ServerHost& host_;
};

}  // namespace shrapnel::app
