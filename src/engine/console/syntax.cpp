#include "engine/console/syntax.hpp"

#include <algorithm>
#include <utility>

#include "engine/text.hpp"

namespace shrapnel::inline engine {
namespace {

constexpr std::string_view no_break_space = "\xc2\xa0";

void skip_spaces(std::string_view& rest) {
    for (rest = trim(rest); rest.starts_with(no_break_space); rest = trim(rest)) {
        rest.remove_prefix(no_break_space.size());
    }
}

Result<std::string> take_quoted(std::string_view& rest) {
    std::string word;
    for (std::size_t at = 1; at < rest.size(); ++at) {
        if (rest[at] == '"') {
            rest.remove_prefix(at + 1);
            return word;
        }
        if (rest.substr(at).starts_with("\\\"") || rest.substr(at).starts_with("\\\\")) ++at;
        word += rest[at];
    }
    return fail("a quotation mark is never closed");
}

Result<std::string> take_word(std::string_view& rest) {
    if (rest.front() == '"') return take_quoted(rest);
    if (rest.starts_with("“") || rest.starts_with("„")) {
        return fail("curly quotation marks do not quote; use straight ones (\")");
    }
    const auto end = std::min({rest.find_first_of(" \t\r\n\v\f;"), rest.find(no_break_space), rest.size()});
    std::string word{rest.substr(0, end)};
    rest.remove_prefix(end);
    return word;
}

// Leaves the comment in `line`, if there is one.
Result<std::vector<Words>> take_commands(std::string_view& line) {
    std::vector<Words> commands(1);
    for (skip_spaces(line); !line.empty(); skip_spaces(line)) {
        Words& words = commands.back();
        if (words.size() == 1 && (lower_ascii(words[0]) == "say" || lower_ascii(words[0]) == "say_team") &&
            line.front() != '"') {
            words.emplace_back(std::exchange(line, {}));
            break;
        }
        if (line.starts_with("//") || line.starts_with('#')) break;
        if (line.front() == ';') {
            line.remove_prefix(1);
            commands.emplace_back();
            continue;
        }
        const auto word = take_word(line);
        if (!word) return fail(word);
        words.push_back(*word);
    }
    std::erase(commands, Words{});
    return commands;
}

}  // namespace

Result<std::vector<Words>> parse_line(std::string_view line) {
    return take_commands(line);
}

bool has_comment(std::string_view line) {
    return take_commands(line) && !line.empty();
}

std::string quote(std::string_view word) {
    std::string quoted = "\"";
    for (const char letter : word) {
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += letter;
    }
    return quoted + '"';
}

}  // namespace shrapnel::inline engine
