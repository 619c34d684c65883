// Sets the console's variables at launch and on `reload`, and tells the program's parts when one changes.
#pragma once

#include <functional>
#include <set>

#include "app/common/failure.hpp"
#include "app/common/user_data.hpp"
#include "engine/console/console.hpp"

namespace shrapnel::app {

// Where the variables come from, besides the environment.
struct ConfigSources {
    bool saved_settings = true;
    std::vector<std::string> files;
    std::vector<Words> commands;
};

class Configuration {
public:
    using Listener = std::function<void(const Variable&)>;

    Configuration(Console& console, const Files& files, UserData& user_data);
    Configuration(const Configuration&) = delete;
    Configuration& operator=(const Configuration&) = delete;

    // Applies the saved settings, the files, the environment and the commands, in that order. Call it once
    // every part has added its commands. It only sets variables; other commands wait for
    // `run_launch_commands`.
    Outcome load(ConfigSources sources);
    Outcome run_launch_commands();
    const std::vector<DeferredCommand>& launch_commands() const { return launch_commands_; }
    // Sets the variables again from every source but the saved settings. If that or `check` fails, no
    // variable changes.
    Result<> reload(const std::function<Result<>()>& check);

    bool launching() const { return !loaded_; }
    bool reloading() const { return reloading_; }
    void on_change(Listener listener) { listeners_.push_back(std::move(listener)); }

private:
    Outcome read_sources();
    Result<> read_secret(const std::string& variable, const std::string& path);
    Result<> read_secrets_from_environment();
    void handle_change(const Variable& variable, Origin origin);

    Console& console_;
    const Files& files_;
    UserData& user_data_;
    ConfigSources sources_;
    std::vector<Listener> listeners_;
    std::set<std::string> set_at_launch_;
    std::vector<DeferredCommand> launch_commands_;
    bool loaded_ = false;
    bool reloading_ = false;
};

}  // namespace shrapnel::app
