#include "server/match/map_list.hpp"

#include <algorithm>

#include "content/map_library.hpp"
#include "content/tiled/loader.hpp"
#include "engine/text.hpp"

namespace shrapnel::server {
namespace {

constexpr std::string_view list_separators = " ,;:";

// Removes a word from the start of `text`. Quotation marks make one word of a name with separators.
std::string take_list_word(std::string_view& text) {
    const bool quoted = text.starts_with('"');
    if (quoted) text.remove_prefix(1);
    std::string word{text.substr(0, text.find_first_of(quoted ? "\"" : list_separators))};
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    return word;
}

// Removes `sv_NAME=` from the start of `text`, if it is there, and returns the variable's name.
std::optional<std::string> take_variable_name(std::string_view& text) {
    const std::string word = lower_ascii(text.substr(0, text.find_first_of(list_separators)));
    const std::size_t equals = word.find('=');
    if (!word.starts_with("sv_") || equals == std::string::npos) return std::nullopt;
    text.remove_prefix(equals + 1);
    return word.substr(0, equals);
}

std::string as_list_word(const std::string& word) {
    const bool plain = !word.empty() && word.find_first_of(list_separators) == std::string::npos;
    return plain ? word : '"' + word + '"';
}

std::string text_of_entry(const MapListEntry& entry) {
    std::string text = as_list_word(entry.map);
    if (entry.mode) text += fmt::format(" {}", row_of(*entry.mode).name);
    for (const auto& [name, value] : entry.overrides)
        text += fmt::format(" {}={}", name, as_list_word(value));
    return text;
}

}  // namespace

std::string MapListEntry::name() const {
    const std::string file = map.substr(map.find_last_of("/\\") + 1);
    return content::is_map_file(file) ? content::map_name_of(file) : file;
}

std::string MapListEntry::label() const {
    return mode ? std::string{trim(fmt::format("{} {}", name(), row_of(*mode).name))} : name();
}

std::vector<MapListEntry> parse_map_list(std::string_view text) {
    std::vector<MapListEntry> entries;
    while (true) {
        text.remove_prefix(std::min(text.find_first_not_of(list_separators), text.size()));
        if (text.empty()) return entries;
        const auto variable = entries.empty() ? std::nullopt : take_variable_name(text);
        const std::string word = take_list_word(text);
        const auto mode = game::find_mode(lower_ascii(word));
        if (variable) {
            entries.back().overrides[*variable] = word;
        } else if (mode && !entries.empty() && !entries.back().mode) {
            entries.back().mode = mode;
        } else {
            entries.push_back({word});
        }
    }
}

std::vector<std::string> labels_of(std::string_view list) {
    const std::vector<MapListEntry> entries = parse_map_list(list);
    std::vector<std::string> labels(entries.size());
    std::ranges::transform(entries, labels.begin(), &MapListEntry::label);
    return labels;
}

std::string with_entries_changed(std::string_view text, const std::function<void(MapListEntry&)>& change) {
    std::vector<std::string> texts;
    bool changed = false;
    for (MapListEntry& entry : parse_map_list(text)) {
        const std::string before = text_of_entry(entry);
        change(entry);
        texts.push_back(text_of_entry(entry));
        changed = changed || texts.back() != before;
    }
    return changed ? join(texts, ", ") : std::string{text};
}

}  // namespace shrapnel::server
