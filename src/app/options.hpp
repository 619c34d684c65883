// The command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/console/syntax.hpp"
#include "engine/time.hpp"

namespace shrapnel::app {

struct Options {
    std::string print;  // For --help and --version: show this and do nothing else.
    bool reference = false;
    bool check_config = false;  // The file to check is the last of `configs`.
    std::optional<std::string> restore;
    std::optional<std::string> check_map;
    bool json = false;
    std::vector<std::string> render_map;  // The map and the PNG file to write, or empty.
    bool host = false;
    bool dedicated = false;
    bool agones = false;
    std::optional<std::string> connect;
    int swarm = 0;
    std::optional<Duration> duration;
    std::string home;
    std::string report;
    std::vector<std::string> configs;
    std::vector<Words> commands;  // The flags that set variables, then the + commands.

    // A config is checked as a dedicated server's, unless --host is given.
    bool acts_as_dedicated() const { return dedicated || restore || (check_config && !host); }
    // Nobody is there to answer a dialog.
    bool unattended() const { return duration || swarm > 0; }
};

// `arguments` does not include the program's name.
Result<Options> parse_options(const std::vector<std::string>& arguments);
// The arguments for the process that takes over from this one. They lack --restore, and have the port unless
// it is 0.
std::vector<std::string> arguments_after_upgrade(const std::vector<std::string>& arguments,
                                                 std::uint16_t port);

}  // namespace shrapnel::app
