// The whole program, wired together: the client part, the server part and what they share.
#pragma once

#include "app/client/application.hpp"
#include "app/log_settings.hpp"
#include "app/options.hpp"
#include "app/report.hpp"
#include "app/run/udp_network.hpp"
#include "app/server/admin_commands.hpp"
#include "app/server/database_commands.hpp"
#include "app/server/moderation_console.hpp"
#include "app/server/restart_command.hpp"

namespace shrapnel::app {

// Owns the log's variables, and applies them to the terminal whenever a variable changes after the launch.
class LogControl {
public:
    LogControl(Context& context, platform::TerminalLog& terminal);
    LogControl(const LogControl&) = delete;
    LogControl& operator=(const LogControl&) = delete;

    Result<> apply() { return terminal_.configure(settings_.setup()); }
    // For --check-config: only tries the file, and shows nothing below a warning.
    Result<> apply_dry_run();
    // Opens the log file by its name again, and logs a failure to.
    void reopen();
    bool json() const { return *settings_.json; }

private:
    Context& context_;
    platform::TerminalLog& terminal_;
    LogSettings settings_;
    bool dry_run_ = false;
};

// Every run has both parts, so that every run knows the same commands and variables.
struct Program {
    Program(Options launch_options, std::string assets_folder, Report& run_report);

    // Sets the variables from the saved settings, the config files, the environment and the command line.
    Outcome configure();
    // Call each time that a dedicated server has started.
    Outcome run_server_launch_commands();
    // True after the `quit` command, a signal to stop, or a restart that ends the run.
    bool should_stop() const {
        return context.quit_requested() || platform::stop_requested() || restart.failure() ||
               restart.upgrade();
    }
    // Puts the failure that ends a run into the log, in the log's format.
    void log_failure(Failure& failure) { failure.logged = terminal.write_failure(failure.message); }

    const Options options;
    Report& report;
    platform::TerminalLog terminal;
    Context context;
    // It comes before the two parts, so that what they log during a `reload` follows the new log settings.
    LogControl log_control{context, terminal};
    NetSettings net_settings;
    UdpNetwork network{net_settings};
    ServerHost host;
    AdminCommands admin_commands{context, host};
    ModerationConsole moderation{context, host};
    DatabaseCommands database{context, host};
    RestartCommand restart{context, host, [this] { return run_server_launch_commands(); }};
    const Words server_names =
        context.console.names();  // What the console has before the client part adds to it.
    ClientApplication client;
};

}  // namespace shrapnel::app
