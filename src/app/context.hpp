// What the three ways to run have in common: the console, its variables, the maps and the user's files.
#pragma once

#include <set>

#include "app/drivers/sockets.hpp"
#include "app/log_settings.hpp"
#include "app/options.hpp"
#include "app/report.hpp"
#include "app/user_data.hpp"
#include "client/settings.hpp"
#include "content/map_library.hpp"
#include "engine/bounded_queue.hpp"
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
    Context(Options launch_options, std::string assets_folder, platform::TerminalLog& screen, Log& output,
            Report& figures);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { home.save_settings(); }

    // Once all commands have been added: applies the saved settings, --config, the environment, flags and +
    // commands in that order. Only variables are set; what else they say waits for `run_launch_commands`.
    Outcome configure();
    Outcome run_launch_commands();
    const std::vector<DeferredCommand>& launch_commands() const { return launch_commands_; }
    // Sets the variables from all but the saved settings again. If that or `check` fails, none changes.
    Result<> reload(const std::function<Result<>()>& check);
    bool launching() const { return !configured_; }
    bool reloading() const { return reloading_; }
    bool should_stop() const;

    // These two may be called from any thread, and are carried out in `run_chores`.
    bool defer(std::function<void()> chore);
    void run_remotely(const std::string& who, const std::string& line,
                      const std::function<void(const std::string&)>& reply);
    void run_chores();
    bool running_remotely() const { return running_remotely_; }

    void on_change(std::function<void(const Variable&)> listener) {
        listeners_.push_back(std::move(listener));
    }

    const Options options;
    const std::string assets;
    platform::TerminalLog& terminal;
    Log& log;
    Report& report;
    platform::Disk disk;
    UserData home;
    content::MapCache map_cache;
    content::MapLibrary library;
    server::Settings server_settings;
    client::Settings client_settings;
    ui::Settings ui_settings;
    NetSettings net_settings;
    LogSettings log_settings;
    Console console;

private:
    Outcome read_launch_settings();
    Result<> read_secret(const std::string& variable, const std::string& path);
    Result<> read_secrets_from_environment();
    void note_change(const Variable& variable, Origin origin);

    std::vector<std::function<void(const Variable&)>> listeners_;
    std::set<std::string> set_at_launch_;
    BoundedQueue<std::function<void()>> chores_{256};
    bool configured_ = false;
    bool reloading_ = false;
    bool running_remotely_ = false;
    std::vector<DeferredCommand> launch_commands_;
    bool quit_ = false;
};

}  // namespace shrapnel::app
