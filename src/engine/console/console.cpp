#include "engine/console/console.hpp"

#include <algorithm>
#include <utility>

#include "engine/text.hpp"

namespace shrapnel::inline engine {
namespace {

tl::unexpected<std::string> unknown(std::string_view kind, std::string_view name, const Words& known) {
    // What follows may be a password.
    name = name.substr(0, name.find_first_of("=:\""));
    return fail(R"(unknown {} "{}"; did you mean "{}"?)", kind, clean_line(name, 40, 160),
                nearest(name, known));
}

}  // namespace

Console::Console(Log& log, const Files& files) : log_{log}, files_{files} {
    add_builtins();
}

void Console::add_builtins() {
    add({"set", "NAME [VALUE]", "Shows or changes a variable.", 1, Command::any,
         [this](Arguments arguments) { return set(arguments); }, [this] { return variable_names(); }, true});
    add({"exec", "FILE", "Runs the commands in a file. Inside a file, a path is tried beside it first.", 1, 1,
         [this](Arguments arguments) { return run_file(arguments[0]); }, nullptr, true});
    add({"help", "[NAME]", "Lists the commands and variables, or explains one.", 0, 1,
         [this](Arguments arguments) { return help(arguments); }, [this] { return names(); }});
    add({"echo", "TEXT", "Prints text.", 0, Command::any, [this](Arguments arguments) {
             log_.answer("{}", join(arguments, " "));
             return Result<>{};
         }});
}

void Console::add(Command command) {
    const std::string name = command.name;
    commands_.insert_or_assign(name, std::move(command));
}

void Console::add(const std::vector<Variable*>& variables) {
    for (Variable* added : variables) variables_[std::string{added->about().name}] = {added, added->text()};
}

Variable* Console::variable(std::string_view name) const {
    const auto found = variables_.find(lower_ascii(name));
    return found == variables_.end() ? nullptr : found->second.variable;
}

std::vector<Variable*> Console::variables() const {
    std::vector<Variable*> all;
    all.reserve(variables_.size());
    for (const auto& [name, entry] : variables_) all.push_back(entry.variable);
    return all;
}

void Console::reset(Variable& variable) const {
    variable.set(variables_.at(std::string{variable.about().name}).initial);
}

Result<> Console::run(const Words& words) {
    if (words.empty()) return {};
    if (variable(words[0])) return set(words);
    const auto found = commands_.find(lower_ascii(words[0]));
    if (found == commands_.end()) return unknown("command or variable", words[0], names());

    const Command& command = found->second;
    const Arguments arguments = Arguments{words}.subspan(1);
    if (arguments.size() < command.min_arguments || arguments.size() > command.max_arguments) {
        return fail("usage: {} {}", command.name, command.usage);
    }
    if (launching_ && !command.sets_variables) {
        deferred_.push_back({words, place_});
        deferred_.back().words[0] = command.name;
        return {};
    }
    return command.run(arguments);
}

Result<> Console::run_line(std::string_view line) {
    const auto commands = parse_line(line);
    if (!commands) return fail(commands);
    for (const Words& words : *commands) {
        if (auto done = run(words); !done) return done;
    }
    return {};
}

Result<> Console::set(Arguments arguments) {
    Variable* target = variable(arguments[0]);
    if (!target) return unknown("variable", arguments[0], variable_names());
    if (arguments.size() == 1) {
        const bool hidden = target->about().flags == VariableFlags::secret && !target->text().empty();
        log_.answer("{} is {}", target->about().name, hidden ? "set" : quote(target->text()));
        return {};
    }
    if (arguments.size() > 2 && arguments[1] == "=") {
        return fail("write {} and its value without \"=\"", target->about().name);
    }
    if (auto done = target->set(join(arguments.subspan(1), " ")); !done) return done;
    if (on_change_) on_change_(*target, launching_ ? Origin::launch : Origin::user);
    return {};
}

Result<> Console::run_file(const std::string& path) {
    std::string found = path;
    if (open_scripts_.empty()) {
        scripts_run_ = 0;
    } else if (!path.starts_with('/')) {
        const std::string beside = open_scripts_.back().substr(0, open_scripts_.back().rfind('/') + 1) + path;
        if (files_.exists(beside)) found = beside;
    }
    if (std::ranges::count(open_scripts_, found) > 0 || std::ssize(open_scripts_) == max_script_depth) {
        return fail("{} runs itself, or files nest more than {} deep", found, max_script_depth);
    }
    if (++scripts_run_ > max_scripts) return fail("one command may run at most {} files", max_scripts);

    const auto bytes = files_.read(found, max_script_bytes);
    if (!bytes) return fail(bytes);
    const auto text = decode_text_file(*bytes);
    if (!text) return fail("{}: {}", found, text.error());

    open_scripts_.push_back(found);
    const std::string outer_place = place_;
    auto done = run_script(found, *text);
    place_ = outer_place;
    open_scripts_.pop_back();
    return done;
}

Result<> Console::run_script(const std::string& path, std::string_view text) {
    int number = 0;
    for (const std::string_view line : split_lines(text)) {
        place_ = fmt::format("{}:{}: ", path, ++number);
        if (const auto done = run_line(line); !done) return fail("{}{}", place_, done.error());
    }
    return {};
}

std::vector<DeferredCommand> Console::end_launch() {
    launching_ = false;
    return std::exchange(deferred_, {});
}

}  // namespace shrapnel::inline engine
