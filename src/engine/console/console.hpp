// The table of commands and variables behind the console, config files, `+` arguments and lobby buttons.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "engine/console/syntax.hpp"
#include "engine/console/variable.hpp"
#include "engine/io/files.hpp"
#include "engine/io/log.hpp"

namespace shrapnel::inline engine {

using Arguments = std::span<const std::string>;

struct Command {
    static constexpr std::size_t any = SIZE_MAX;

    std::string name;
    std::string usage;
    std::string help;
    std::size_t min_arguments = 0;
    std::size_t max_arguments = 0;
    std::function<Result<>(Arguments)> run;
    // Returns the completions for the command's first argument.
    std::function<Words()> complete = nullptr;
    // If set, the command runs in order with the variable assignments at launch, and is not deferred.
    bool sets_variables = false;
    // If set, its errors never repeat a password, so they are shown even for a line that names one.
    bool keeps_secrets = false;
};

// Who set a variable. Only values that the user set in a running game are saved.
enum class Origin : std::uint8_t { user, launch, reload };

// A command that was deferred during start-up.
struct DeferredCommand {
    Words words;
    std::string file;   // Empty for the command line.
    std::string place;  // The file and the line, to put before an error.
    // If not empty, it is shown in place of any error, because the command's line names a secret.
    std::string masked_error;
};

// Names are matched in any letter case. `set`, `exec`, `echo` and `help` are built in, and a variable's name
// alone works as `set NAME`.
//
// A password that lacks its quotation marks is parsed as further commands or a comment. So no error repeats
// any part of a line that names a secret, and such a line runs only if all of its commands exist.
class Console {
public:
    static constexpr std::size_t max_script_bytes = 1 << 20;
    static constexpr int max_script_depth = 8;
    static constexpr int max_scripts = 64;

    // Refuses a value, or returns the text to store for it.
    using Filter = std::function<Result<std::string>(const std::string&)>;

    Console(Log& log, const Files& files);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    void add(Command command);
    // The variables must outlive the console.
    void add(const std::vector<Variable*>& variables);
    // Takes out a command or a variable that this program cannot offer.
    void remove(const std::string& name);
    // A hidden command or variable still works, but is not listed by `help`, completed or suggested.
    void hide(const std::string& name) { hidden_.insert(name); }
    // The commands and variables that are not hidden, sorted.
    Words names() const;
    bool has_command(const std::string& name) const { return commands_.contains(name); }
    // Every value that a command gives to `variable` passes through `filter` first.
    void set_filter(const Variable& variable, Filter filter);
    void on_change(std::function<void(const Variable&, Origin)> listener) {
        on_change_ = std::move(listener);
    }
    // `listener` is called before each command, so that a long script can show that it makes progress.
    void on_command(std::function<void()> listener) { on_command_ = std::move(listener); }

    // `listener` is called after each command that has succeeded, with the command's name in lower case.
    void on_command_done(std::function<void(const std::string&, Arguments)> listener) {
        on_command_done_ = std::move(listener);
    }

    Result<> run(const Words& words);
    Result<> run_line(std::string_view line);
    // Stops at the first error, and reports its file and line.
    Result<> run_file(const std::string& path);
    // The one rule for a file that a command reads: while a config runs, a relative path means the file
    // beside that config if there is one. Otherwise the path stays as it is, relative to the working
    // directory.
    std::string locate(const std::string& typed) const;

    // Between these two calls variables are set at once, as Origin::launch, while other commands are checked
    // and deferred. So every variable has its value before any command acts on it.
    void begin_launch() { launching_ = true; }
    std::vector<DeferredCommand> end_launch();
    // Runs the command as if its file were still running.
    Result<> run_deferred(const DeferredCommand& command);

    // Returns null for an unknown name.
    Variable* variable(std::string_view name) const;
    std::vector<Variable*> variables() const;
    // Restores the value that the variable had when it was added.
    void reset(Variable& variable) const;
    // Returns every completion of `line`, each as a whole line.
    Words complete(std::string_view line) const;
    // Whether `line` may hold a secret, and so must not be echoed or kept in a history.
    bool is_secret(std::string_view line) const;
    std::string without_secrets(std::string_view line) const {
        return is_secret(line) ? "(a line with a password)" : std::string{line};
    }
    // Returns the commands and variables as Markdown tables.
    std::string reference() const;

private:
    struct Entry {
        Variable* variable;
        std::string initial;
        Filter filter = nullptr;
    };

    void add_builtins();
    Result<> run_commands(const std::vector<Words>& commands);
    Result<> run_secret_commands(const std::vector<Words>& commands);
    // Checks the names and the number of arguments.
    Result<> check(const Words& words, bool secret) const;
    Result<> dispatch(const Words& words, const std::string& masked_error);
    bool keeps_secrets(const Words& words) const;
    bool is_secret_variable(std::string_view name) const;
    Result<> set(Arguments arguments);
    Result<> help(Arguments arguments) const;
    Result<> run_script(const std::string& path, std::string_view text);
    Words variable_names() const;
    Words secret_names() const;
    Words argument_choices(const Words& before) const;

    Log& log_;
    const Files& files_;
    std::map<std::string, Command> commands_;
    std::map<std::string, Entry> variables_;
    std::set<std::string> hidden_;
    std::function<void(const Variable&, Origin)> on_change_;
    std::function<void()> on_command_;
    std::function<void(const std::string&, Arguments)> on_command_done_;
    bool launching_ = false;
    std::vector<DeferredCommand> deferred_;
    std::string place_;
    Words open_scripts_;
    int scripts_run_ = 0;
};

}  // namespace shrapnel::inline engine
