// What the console can tell about itself: help, completion and the reference page.
#include <algorithm>

#include "engine/console/console.hpp"
#include "engine/text.hpp"

namespace shrapnel::inline engine {
namespace {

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

Words Console::variable_names() const {
    Words all;
    for (const auto& [name, entry] : variables_) all.push_back(name);
    return all;
}

Words Console::names() const {
    Words all = variable_names();
    for (const auto& [name, command] : commands_) all.push_back(name);
    std::ranges::sort(all);
    return all;
}

Result<> Console::help(Arguments arguments) const {
    if (arguments.empty()) {
        for (const auto& [name, command] : commands_)
            log_.answer("{:<30} {}", signature(command), command.help);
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
        return fail("there is no help on that; did you mean \"{}\"?", nearest(name, names()));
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
    const std::string lower = lower_ascii(line);
    // A misspelt name must not give its value away.
    const auto words = split(trim(lower), ' ');
    const std::string_view name = words[words.size() > 1 && words[0] == "set" ? 1 : 0];
    if (name.find("pas") != std::string_view::npos) return true;
    return std::ranges::any_of(variables_, [&](const auto& entry) {
        return entry.second.variable->about().flags == VariableFlags::secret &&
               lower.find(entry.first) != std::string::npos;
    });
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
