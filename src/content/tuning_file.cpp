#include "content/tuning_file.hpp"

#include <toml++/toml.h>

#include <algorithm>

#include "engine/spelling.hpp"
#include "engine/text.hpp"

namespace shrapnel::content {
namespace {

constexpr std::int32_t format_version = 1;
constexpr std::size_t max_file_bytes = 1 << 20;
constexpr std::ptrdiff_t max_nesting_marks = 1000;

enum class Missing : std::uint8_t { is_an_error, keeps_its_value };

// Whether the file has every key that release 0.1.0 required. That release took no other file, and gave a
// missing optional key its lowest value. So such a file is still read that way.
bool is_whole(const toml::table& root) {
    bool whole = true;
    game::Tuning tuning;
    tuning.first_sections([&](const char* name, auto& section) {
        auto look_for = [&](const char* key, std::int32_t, std::int32_t, std::int32_t,
                            game::Need need = game::Need::required) {
            whole = whole && (need == game::Need::optional || root[name][key]);
        };
        section.fields(look_for);
    });
    return whole;
}

// Reads the keys of one table and keeps the first error. An unknown key is reported in preference to it,
// because a misspelling also causes a missing key and is the more useful message.
class TableReader {
public:
    TableReader(const toml::table& table, const std::string& path, std::string name, Missing missing)
        : table_{table}, path_{path}, name_{std::move(name)}, missing_{missing} {}

    void operator()(const char* key, std::int32_t& value, std::int32_t min, std::int32_t max,
                    game::Need need = game::Need::required) {
        if (missing_ == Missing::is_an_error) value = min;
        const toml::node* node = find(key, need);
        if (!node) return;
        const auto number = node->is_number() ? node->value<std::int64_t>() : std::nullopt;
        if (number && *number >= min && *number <= max) {
            value = static_cast<std::int32_t>(*number);
        } else {
            refuse(*node, fmt::format("{} must be a whole number from {} to {}", key, min, max));
        }
    }

    template <typename Section>
    void section(const char* key, Section& fields, Missing missing) {
        const toml::node* node = find(key, game::Need::required);
        if (!node) return;
        if (!node->is_table()) {
            refuse(*node, fmt::format("{0} must be a section: [{0}]", key));
            return;
        }
        TableReader inner{*node->as_table(), path_, fmt::format("[{}]", key), missing};
        fields.fields(inner);
        if (result_) result_ = inner.finish();
    }

    Result<> finish() const {
        for (const auto& [key, node] : table_) {
            if (std::ranges::count(known_, key.str()) > 0) continue;
            return fail(R"({}:{}: unknown name "{}" in {}{})", path_, key.source().begin.line,
                        clean_line(key.str(), 40, 160), name_, did_you_mean(key.str(), known_));
        }
        return result_;
    }

private:
    const toml::node* find(const char* key, game::Need need) {
        known_.emplace_back(key);
        const toml::node* node = table_.get(key);
        if (!node && need == game::Need::required && missing_ == Missing::is_an_error)
            refuse(table_, fmt::format("{} lacks {}", name_, key));
        return node;
    }

    void refuse(const toml::node& where, const std::string& why) {
        if (result_) result_ = fail("{}:{}: {}", path_, where.source().begin.line, why);
    }

    const toml::table& table_;
    const std::string& path_;
    std::string name_;
    Missing missing_;
    std::vector<std::string> known_;
    Result<> result_;
};

// toml++ recurses without limit on the parts of a dotted key, and takes quadratic time over many tables. Each
// part or table needs a dot or a bracket, so counting those first bounds both. A comment is skipped only
// where no string can contain its "#".
std::ptrdiff_t nesting_marks_in(std::string_view line) {
    const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
    const std::string_view code = line.substr(0, line.find('#'));
    const bool unsure = code.find_first_of("\"'") != std::string_view::npos || has(R"(""")") || has("'''");
    return std::ranges::count_if(unsure ? line : code,
                                 [](char letter) { return letter == '.' || letter == '[' || letter == '{'; });
}

Result<game::Tuning> read_tuning(const toml::table& root, const std::string& path,
                                 const game::Tuning* defaults) {
    if (const auto format = root["format"].value_or(format_version); format > format_version) {
        return fail("{} has format {}, but this version reads only up to {}", path, format, format_version);
    }
    game::Tuning tuning = defaults ? *defaults : game::Tuning{};
    const Missing missing = defaults ? Missing::keeps_its_value : Missing::is_an_error;
    const Missing in_first_sections = is_whole(root) ? Missing::is_an_error : missing;
    TableReader reader{root, path, "the file", missing};
    std::int32_t format = 0;
    reader("format", format, 1, format_version);
    tuning.first_sections(
        [&](const char* key, auto& section) { reader.section(key, section, in_first_sections); });
    tuning.later_sections([&](const char* key, auto& section) { reader.section(key, section, missing); });
    return reader.finish().map([&] { return tuning; });
}

}  // namespace

Result<game::Tuning> parse_tuning(std::string_view bytes, const std::string& path,
                                  const game::Tuning* defaults) {
    const auto text = decode_text_file(bytes);
    if (!text) return fail("{}: {}", path, text.error());
    std::string lines;
    std::ptrdiff_t marks = 0;
    int number = 0;
    for (const std::string_view line : split_lines(*text)) {
        ++number;
        marks += nesting_marks_in(line);
        if (marks > max_nesting_marks)
            return fail("{}:{}: the keys and tables are over the limit of {} dots and opening brackets", path,
                        number, max_nesting_marks);
        lines.append(line).push_back('\n');
    }
    try {
        return read_tuning(toml::parse(lines), path, defaults);
    } catch (const toml::parse_error& error) {
        return fail("{}:{}: {}", path, error.source().begin.line, error.description());
    }
}

Result<game::Tuning> load_tuning(const Files& files, const std::string& path, const game::Tuning* defaults) {
    return files.read(path, max_file_bytes).and_then([&](const std::string& bytes) {
        return parse_tuning(bytes, path, defaults);
    });
}

}  // namespace shrapnel::content
