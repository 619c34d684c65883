// The `restart` command of a dedicated server.
//
// The server is stopped and started within the process, which works alike under any supervisor or none. Only
// a program file that has been upgraded needs more: the run then ends, and `main` replaces the process.
#pragma once

#include "app/server/server_host.hpp"

namespace shrapnel::app {

class RestartCommand {
public:
    struct Upgrade {
        std::string program;
        std::uint16_t port = 0;  // The one that the server had picked, if sv_port is 0.
        std::string console_settings;
    };

    RestartCommand(Context& context, ServerHost& host, std::function<Outcome()> run_launch_commands);
    RestartCommand(const RestartCommand&) = delete;
    RestartCommand& operator=(const RestartCommand&) = delete;

    // Once either of these is set, the run must end.
    const Outcome& failure() const { return failure_; }
    const std::optional<Upgrade>& upgrade() const { return upgrade_; }

private:
    using Values = std::map<Variable*, std::string>;

    Result<> schedule(Arguments arguments);
    void restart();
    // Those of all variables that a start reads. The log's are applied at once.
    Values server_values() const;
    void start_again(const Values& before);

    Context& context_;
    ServerHost& host_;
    std::function<Outcome()> run_launch_commands_;
    Outcome failure_;
    std::optional<Upgrade> upgrade_;
};

}  // namespace shrapnel::app
