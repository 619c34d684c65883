#include "engine/console/secrets.hpp"

#include <algorithm>

#include "engine/text.hpp"

namespace shrapnel::inline engine {
namespace {

// Splits at everything that people put between a name and its value.
Words loose_words(std::string_view text) {
    std::string spaced = lower_ascii(text);
    std::ranges::replace_if(
        spaced, [](char letter) { return std::string_view{"\t\"'=:"}.find(letter) != std::string::npos; },
        ' ');
    Words words;
    for (const std::string_view word : split(spaced, ' ')) {
        if (!word.empty()) words.emplace_back(word);
    }
    return words;
}

// The name is the first word after any `rcon` and `set`, or the `seta` of other games.
bool is_addressed_to_password(const Words& words) {
    for (const std::string& word : words) {
        if (resembles_password_name(word)) return true;
        if (word != "rcon" && !word.starts_with("set")) break;
    }
    return false;
}

}  // namespace

bool resembles_password_name(std::string_view name) {
    const std::string lower = lower_ascii(name);
    return lower.find("pas") != std::string::npos || lower.find("pw") != std::string::npos;
}

bool names_secret(const Words& command, const Words& secrets) {
    const Words words = loose_words(join(command, " "));
    return is_addressed_to_password(words) || std::ranges::find_first_of(words, secrets) != words.end();
}

bool mentions_secret(std::string_view line, const Words& secrets) {
    const std::string lower = lower_ascii(line);
    return std::ranges::any_of(
               split(lower, ';'),
               [](std::string_view part) { return is_addressed_to_password(loose_words(part)); }) ||
           std::ranges::any_of(
               secrets, [&](const std::string& name) { return lower.find(name) != std::string::npos; });
}

}  // namespace shrapnel::inline engine
