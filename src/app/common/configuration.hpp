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

    // The environment variable in which a process hands `unsaved_console_settings` to the one that replaces
    // it.
    static constexpr const char* carried_settings = "SHRAPNEL_CARRIED";

    Configuration(Console& console, const Files& files, UserData& user_data, Log& log);
    Configuration(const Configuration&) = delete;
    Configuration& operator=(const Configuration&) = delete;

    // Applies the saved settings, the files, the environment and the commands, in that order. Call it once
    // every part has added its commands. It only sets variables; other commands wait for
    // `run_launch_commands`.
    Outcome load(ConfigSources sources);
    // They are those of the last launch or reload that succeeded.
    Outcome run_launch_commands();
    bool runs_launch_commands() const { return runs_launch_commands_; }
    const std::vector<DeferredCommand>& launch_commands() const { return launch_commands_; }
    // Sets the variables again from every source but the saved settings. If that or `check` fails, no
    // variable changes.
    Result<> reload(const std::function<Result<>()>& check);

    // Whether the value is one that was saved, in this run or an earlier one, and that no config or flag
    // overrides.
    bool is_saved(const Variable& variable) const { return saved_.contains(&variable); }
    // Runs `check`. While that fails, it gives the saved ones among `suspects` their defaults, one after
    // another, and warns of each. If it still fails, the variables stay as they were. The file is never
    // changed.
    Result<> check_or_use_defaults(const std::function<Result<>()>& check,
                                   const std::vector<Variable*>& suspects);

    // A console line that sets again what was set in the console, and that neither a file nor a flag will.
    std::string unsaved_console_settings() const;

    bool launching() const { return !loaded_; }
    bool reloading() const { return reloading_; }
    void on_change(Listener listener) { listeners_.push_back(std::move(listener)); }
    // Only for what a command sets in the running program.
    void on_set_by_user(Listener listener) { user_listeners_.push_back(std::move(listener)); }
    // `listener` is called at the end of each reload, even of one that has failed.
    void on_reload(std::function<void()> listener) { reload_listeners_.push_back(std::move(listener)); }

private:
    Outcome read_sources();
    Result<> read_secret(const std::string& variable, const std::string& path);
    Result<> read_environment();
    void read_carried_settings();
    void warn_of_unknown_environment(const Words& known) const;
    void handle_change(const Variable& variable, Origin origin);

    Console& console_;
    const Files& files_;
    UserData& user_data_;
    Log& log_;
    ConfigSources sources_;
    std::vector<Listener> listeners_;
    std::vector<Listener> user_listeners_;
    std::vector<std::function<void()>> reload_listeners_;
    std::set<std::string> set_at_launch_;
    std::set<const Variable*> saved_;
    std::set<const Variable*> unsaved_;  // Set in the console, and not of the kind that is saved.
    std::vector<DeferredCommand> launch_commands_;
    bool loaded_ = false;
    bool reloading_ = false;
    bool runs_launch_commands_ = false;
};

}  // namespace shrapnel::app
