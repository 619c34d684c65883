#include "engine/console/console.hpp"

#include <algorithm>
#include <utility>

#include "engine/console/secrets.hpp"
#include "engine/spelling.hpp"
#include "engine/text.hpp"

namespace shrapnel::inline engine {
namespace {

tl::unexpected<std::string> unknown(std::string_view kind, std::string_view name, const Words& known,
                                    bool secret) {
    // The text after the name may be a password, so it is cut off.
    name = name.substr(0, name.find_first_of("=:\""));
    const std::string suggestion = did_you_mean(name, known);
    return fail("unknown {}{}{}", kind, secret ? "" : fmt::format(R"( "{}")", clean_line(name, 40, 160)),
                suggestion.empty() ? "; help lists them" : suggestion);
}

tl::unexpected<std::string> no_value(std::string_view name, bool on_command_line) {
    return fail(R"({} has no value; {}, or write "" for none)", lower_ascii(name),
                on_command_line ? "quote it, and use a config if it starts with + or --"
                                : "quote it if it starts with #, // or ;");
}

std::string masked_error_for(std::size_t index, std::string_view what) {
    return fmt::format(
        "command {} of the line {}, and is not shown because the line names a password; quote a password "
        "that "
        "has ; in it",
        index + 1, what);
}

std::string signature(const Command& command) {
    return std::string{trim(command.name + " " + command.usage)};
}

std::string_view flag_word(VariableFlags flags) {
    if (flags == VariableFlags::saved) return "saved";
    return flags == VariableFlags::secret ? "secret" : "";
}

std::string table_cell(std::string_view text) {
    std::string cell;
    for (const char letter : text) cell += letter == '|' ? "\\|" : std::string{letter};
    return cell;
}

}  // namespace

Console::Console(Log& log, const Files& files) : log_{log}, files_{files} {
    add_builtins();
}

void Console::add_builtins() {
    add({.name = "set",
         .usage = "NAME [VALUE]",
         .help = "Shows or changes a variable.",
         .min_arguments = 1,
         .max_arguments = Command::any,
         .run = [this](Arguments arguments) { return set(arguments); },
         .complete = [this] { return variable_names(); },
         .sets_variables = true});
    add({.name = "exec",
         .usage = "FILE",
         .help = "Runs the commands in a file. Inside a file, a path is tried beside it first.",
         .min_arguments = 1,
         .max_arguments = 1,
         .run = [this](Arguments arguments) { return run_file(arguments[0]); },
         .sets_variables = true});
    add({.name = "help",
         .usage = "[NAME]",
         .help = "Lists the commands and variables, or explains one.",
         .max_arguments = 1,
         .run = [this](Arguments arguments) { return help(arguments); },
         .complete = [this] { return names(); }});
    add({.name = "echo",
         .usage = "TEXT",
         .help = "Prints text.",
         .max_arguments = Command::any,
         .run = [this](Arguments arguments) {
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

void Console::remove(const std::string& name) {
    commands_.erase(name);
    variables_.erase(name);
}

void Console::set_filter(const Variable& variable, Filter filter) {
    variables_.at(std::string{variable.about().name}).filter = std::move(filter);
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
    return words.empty() ? Result<>{} : run_commands({words});
}

Result<> Console::run_line(std::string_view line) {
    const auto commands = parse_line(line);
    if (!commands) return fail(commands);
    if (!commands->empty() && has_comment(line)) {
        const Words& last = commands->back();
        if (is_secret_variable(last.back()) && keeps_secrets(last)) return no_value(last.back(), false);
        // A comment that touches an empty pair of quotation marks is a password that has slipped out of them.
        const bool slipped =
            line.find("\"\"#") != std::string_view::npos || line.find("\"\"//") != std::string_view::npos;
        if (slipped && last.size() > 1 && last.back().empty() && keeps_secrets(last))
            return no_value(last[last.size() - 2], false);
    }
    return run_commands(*commands);
}

Result<> Console::run_commands(const std::vector<Words>& commands) {
    const Words secrets = secret_names();
    if (std::ranges::any_of(commands, [&](const Words& words) { return names_secret(words, secrets); }))
        return run_secret_commands(commands);
    for (const Words& words : commands) {
        if (auto done = check(words, false).and_then([&] { return dispatch(words, ""); }); !done) return done;
    }
    return {};
}

Result<> Console::run_secret_commands(const std::vector<Words>& commands) {
    const bool in_config = launching_ || !open_scripts_.empty();
    bool after_secret = false;
    for (std::size_t index = 0; index < commands.size(); ++index) {
        const Words& words = commands[index];
        // Even the nearest name would tell something of a password's second half.
        if (auto checked = check(words, true); !checked)
            return after_secret ? fail("{}", masked_error_for(index, "is not valid")) : checked;
        const std::size_t words_in_query = lower_ascii(words[0]) == "set" ? 2 : 1;
        if (in_config && words.size() == words_in_query && is_secret_variable(words.back()))
            return no_value(words.back(), place_.empty());
        after_secret = after_secret || names_secret(words, secret_names());
    }
    for (std::size_t index = 0; index < commands.size(); ++index) {
        const Words& words = commands[index];
        if (auto done = dispatch(words, keeps_secrets(words) ? "" : masked_error_for(index, "failed")); !done)
            return done;
    }
    return {};
}

Result<> Console::check(const Words& words, bool secret) const {
    if (variable(words[0])) return {};
    const auto found = commands_.find(lower_ascii(words[0]));
    if (found == commands_.end()) return unknown("command or variable", words[0], names(), secret);
    const Command& command = found->second;
    if (words.size() - 1 < command.min_arguments || words.size() - 1 > command.max_arguments)
        return fail("usage: {} {}", command.name, command.usage);
    if (command.name == "set" && !variable(words[1]))
        return unknown("variable", words[1], variable_names(), secret);
    return {};
}

// The words have passed `check`.
Result<> Console::dispatch(const Words& words, const std::string& masked_error) {
    if (on_command_) on_command_();
    const auto mask = [&](const std::string& error) { return masked_error.empty() ? error : masked_error; };
    if (variable(words[0])) return set(words).map_error(mask);
    const Command& command = commands_.at(lower_ascii(words[0]));
    if (!launching_ || command.sets_variables) {
        const Arguments arguments = Arguments{words}.subspan(1);
        const auto done = command.run(arguments);
        // The arguments on a line that names a secret may be a part of it.
        if (done && on_command_done_)
            on_command_done_(lower_ascii(words[0]), masked_error.empty() ? arguments : Arguments{});
        return done.map_error(mask);
    }
    deferred_.push_back({.words = words,
                         .file = open_scripts_.empty() ? "" : open_scripts_.back(),
                         .place = place_,
                         .masked_error = masked_error});
    deferred_.back().words[0] = command.name;
    return {};
}

Result<> Console::run_deferred(const DeferredCommand& command) {
    open_scripts_.push_back(command.file);
    const auto done = dispatch(command.words, command.masked_error);
    open_scripts_.pop_back();
    return done.map_error([&](const std::string& error) { return command.place + error; });
}

bool Console::is_secret_variable(std::string_view name) const {
    const Variable* named = variable(name);
    return named && named->about().flags == VariableFlags::secret;
}

bool Console::keeps_secrets(const Words& words) const {
    const std::string name = lower_ascii(words[0]);
    if (is_secret_variable(name == "set" && words.size() > 1 ? words[1] : name)) return true;
    const auto command = commands_.find(name);
    return command != commands_.end() && command->second.keeps_secrets;
}

Result<> Console::set(Arguments arguments) {
    const Entry& entry = variables_.at(lower_ascii(arguments[0]));
    Variable& target = *entry.variable;
    if (arguments.size() == 1) {
        const bool hidden = target.about().flags == VariableFlags::secret && !target.text().empty();
        log_.answer("{} is {}", target.about().name, hidden ? "set" : quote(target.text()));
        return {};
    }
    if (arguments.size() > 2 && arguments[1] == "=") {
        return fail("write {} and its value without \"=\"", target.about().name);
    }
    Result<std::string> value = join(arguments.subspan(1), " ");
    if (entry.filter) value = entry.filter(*value);
    if (!value) return fail(value);
    if (auto done = target.set(*value); !done) return done;
    if (on_change_) on_change_(target, launching_ ? Origin::launch : Origin::user);
    return {};
}

std::string Console::locate(const std::string& typed) const {
    std::string path = files_.with_forward_slashes(typed);
    if (open_scripts_.empty() || path.empty() || is_absolute(path)) return path;
    const std::string& script = open_scripts_.back();
    std::string beside = script.substr(0, script.rfind('/') + 1) + path;
    if (!files_.exists(beside)) return path;
    const auto near = files_.info(beside);
    if (const auto other = files_.info(path);
        near && other && (near->bytes != other->bytes || near->written != other->written))
        log_.warn("{}using {}, and not the file of that name in the working directory", place_, beside);
    return beside;
}

Result<> Console::run_file(const std::string& path) {
    if (open_scripts_.empty()) scripts_run_ = 0;
    const std::string found = locate(path);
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

Words Console::variable_names() const {
    Words all;
    for (const auto& [name, entry] : variables_) {
        if (!hidden_.contains(name)) all.push_back(name);
    }
    return all;
}

Words Console::secret_names() const {
    Words all;
    for (const auto& [name, entry] : variables_) {
        if (entry.variable->about().flags == VariableFlags::secret) all.push_back(name);
    }
    return all;
}

Words Console::names() const {
    Words all = variable_names();
    for (const auto& [name, command] : commands_) {
        if (!hidden_.contains(name)) all.push_back(name);
    }
    std::ranges::sort(all);
    return all;
}

Result<> Console::help(Arguments arguments) const {
    if (arguments.empty()) {
        for (const auto& [name, command] : commands_) {
            if (!hidden_.contains(name)) log_.answer("{:<30} {}", signature(command), command.help);
        }
        log_.answer("Variables (help NAME explains one): {}", join(variable_names(), ", "));
        return {};
    }
    const std::string name = lower_ascii(arguments[0]);
    if (const auto command = commands_.find(name); command != commands_.end()) {
        log_.answer("{}: {}", signature(command->second), command->second.help);
    } else if (const auto entry = variables_.find(name); entry != variables_.end()) {
        const Variable& found = *entry->second.variable;
        log_.answer("{}: {} It is {}; the default is {}.", name, found.about().help, found.range(),
                    quote(entry->second.initial));
    } else {
        return fail("there is no help on that{}", did_you_mean(name, names()));
    }
    return {};
}

Words Console::argument_choices(const Words& before) const {
    if (before.empty()) return names();
    if (const Variable* named = variable(before.back());
        named && before.size() == (before[0] == "set" ? 2 : 1)) {
        return named->choices();
    }
    const auto command = commands_.find(before[0]);
    if (before.size() > 1 || command == commands_.end() || !command->second.complete) return {};
    return command->second.complete();
}

Words Console::complete(std::string_view line) const {
    const std::size_t start = line.rfind(' ') + 1;
    Words before;
    for (const std::string_view word : split(line.substr(0, start), ' ')) {
        if (!word.empty()) before.push_back(lower_ascii(word));
    }
    Words lines;
    for (const std::string& choice : argument_choices(before)) {
        if (!lower_ascii(choice).starts_with(lower_ascii(line.substr(start)))) continue;
        const bool plain = choice.find_first_of(" ;\"#/") == std::string::npos;
        lines.push_back(std::string{line.substr(0, start)} + (plain ? choice : quote(choice)));
    }
    return lines;
}

bool Console::is_secret(std::string_view line) const {
    return mentions_secret(line, secret_names());
}

std::string Console::reference() const {
    std::string page = "## Commands\n\n| Command | What it does |\n|---|---|\n";
    for (const auto& [name, command] : commands_) {
        page += fmt::format("| `{}` | {} |\n", table_cell(signature(command)), command.help);
    }
    page += "\n## Variables\n\n| Variable | Default | Values | Flags | Meaning |\n|---|---|---|---|---|\n";
    for (const auto& [name, entry] : variables_) {
        const Variable::About& about = entry.variable->about();
        page += fmt::format("| `{}` | {} | {} | {} | {} |\n", name,
                            entry.initial.empty() ? "" : "`" + entry.initial + "`", entry.variable->range(),
                            flag_word(about.flags), about.help);
    }
    return page;
}

}  // namespace shrapnel::inline engine
