// The whole program, wired together: the client part, the server part and what they share.
#pragma once

#include "app/client/application.hpp"
#include "app/log_settings.hpp"
#include "app/options.hpp"
#include "app/report.hpp"
#include "app/run/udp_network.hpp"
#include "app/server/admin_commands.hpp"

namespace shrapnel::app {

// Every run has both parts, so that every run knows the same commands and variables.
struct Program {
    Program(Options launch_options, std::string assets_folder, Report& run_report);

    // Sets the variables from the saved settings, the config files, the environment and the command line.
    Outcome configure();

    const Options options;
    Report& report;
    platform::TerminalLog terminal;
    Context context;
    LogSettings log_settings;
    NetSettings net_settings;
    UdpNetwork network{net_settings};
    ServerHost host;
    AdminCommands admin_commands{context, host};
    ClientApplication client;
};

}  // namespace shrapnel::app
