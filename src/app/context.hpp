// What the three ways to run have in common: the console, its variables, the maps and the user's files.
#pragma once

#include "app/drivers/sockets.hpp"
#include "app/home.hpp"
#include "app/options.hpp"
#include "app/report.hpp"
#include "client/settings.hpp"
#include "ui/settings.hpp"

namespace shrapnel::app {

// Why the program ends badly.
struct Failure {
    static constexpr int refused = 1;
    static constexpr int bad_usage = 2;

    std::string message;
    int status = refused;
};

using Outcome = std::optional<Failure>;

// It belongs to the main thread.
class Context {
public:
    Context(Options launch_options, std::string assets_folder, Log& output, Report& figures);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { home.save_settings(); }

    // Once all commands have been added: applies the saved settings, --config, flags and + commands in that
    // order. Only variables are set; what else they say waits for `run_launch_commands`.
    Outcome configure();
    Outcome run_launch_commands();
    bool should_stop() const;
    void on_change(std::function<void(const Variable&)> listener) {
        listeners_.push_back(std::move(listener));
    }

    const Options options;
    const std::string assets;
    Log& log;
    Report& report;
    platform::Disk disk;
    Home home;
    content::Library library;
    server::Settings server_settings;
    client::Settings client_settings;
    ui::Settings ui_settings;
    NetSettings net_settings;
    Console console;

private:
    std::vector<std::function<void(const Variable&)>> listeners_;
    std::vector<DeferredCommand> launch_commands_;
    bool quit_ = false;
};

}  // namespace shrapnel::app
