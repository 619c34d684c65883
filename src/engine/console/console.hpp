// The table of commands and variables behind the console, config files, `+` arguments and lobby buttons.
#pragma once

#include <functional>
#include <map>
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
};

// Who set a variable. Only values that the user set in a running game are saved.
enum class Origin : std::uint8_t { user, launch, reload };

// A command that was deferred during start-up, with its file and line for error messages.
struct DeferredCommand {
    Words words;
    std::string place;
};

// Names are matched in any letter case. `set`, `exec`, `echo` and `help` are built in, and a variable's name
// alone works as `set NAME`.
class Console {
public:
    static constexpr std::size_t max_script_bytes = 1 << 20;
    static constexpr int max_script_depth = 8;
    static constexpr int max_scripts = 64;

    Console(Log& log, const Files& files);
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    void add(Command command);
    // The variables must outlive the console.
    void add(const std::vector<Variable*>& variables);
    void on_change(std::function<void(const Variable&, Origin)> listener) {
        on_change_ = std::move(listener);
    }

    Result<> run(const Words& words);
    Result<> run_line(std::string_view line);
    // Stops at the first error, and reports its file and line.
    Result<> run_file(const std::string& path);

    // Between these two calls variables are set at once, as Origin::launch, while other commands are checked
    // and deferred. So every variable has its value before any command acts on it.
    void begin_launch() { launching_ = true; }
    std::vector<DeferredCommand> end_launch();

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
    };

    void add_builtins();
    Result<> set(Arguments arguments);
    Result<> help(Arguments arguments) const;
    Result<> run_script(const std::string& path, std::string_view text);
    Words variable_names() const;
    Words names() const;
    Words argument_choices(const Words& before) const;

    Log& log_;
    const Files& files_;
    std::map<std::string, Command> commands_;
    std::map<std::string, Entry> variables_;
    std::function<void(const Variable&, Origin)> on_change_;
    bool launching_ = false;
    std::vector<DeferredCommand> deferred_;
    std::string place_;
    Words open_scripts_;
    int scripts_run_ = 0;
};

}  // namespace shrapnel::inline engine
