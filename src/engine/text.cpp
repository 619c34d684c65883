#include "engine/text.hpp"

#include <utf8cpp/utf8.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <iterator>
#include <memory>

#include "engine/bytes.hpp"
#include "engine/spelling.hpp"

namespace shrapnel::inline engine {
namespace {

namespace utfcpp = ::utf8;  // Our function `utf8` hides the library's own name.

constexpr char32_t replacement = 0xfffd;
constexpr int max_marks_in_a_row = 3;

utf8proc_category_t category(char32_t point) {
    return utf8proc_category(static_cast<utf8proc_int32_t>(point));
}

bool is_space(char32_t point) {
    const auto kind = category(point);
    constexpr char32_t blank_braille = 0x2800;
    return kind == UTF8PROC_CATEGORY_ZS || kind == UTF8PROC_CATEGORY_ZL || kind == UTF8PROC_CATEGORY_ZP ||
           (point >= U'\t' && point <= U'\r') || point == blank_braille;
}

bool is_invisible(char32_t point) {
    const auto kind = category(point);
    return kind == UTF8PROC_CATEGORY_CC || kind == UTF8PROC_CATEGORY_CF || kind == UTF8PROC_CATEGORY_CO ||
           kind == UTF8PROC_CATEGORY_CN ||
           utf8proc_get_property(static_cast<utf8proc_int32_t>(point))->ignorable;
}

bool is_mark(char32_t point) {
    return category(point) == UTF8PROC_CATEGORY_MN || category(point) == UTF8PROC_CATEGORY_ME;
}

std::string normalized(std::string_view text, int options) {
    if (text.empty()) return {};
    utf8proc_uint8_t* mapped = nullptr;
    const auto size = utf8proc_map(bytes_of(text).data(), std::ssize(text), &mapped,
                                   static_cast<utf8proc_option_t>(UTF8PROC_STABLE | options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner{mapped, std::free};
    if (size < 0) return std::string{text};
    return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
}

std::u32string visible_points(std::string_view text) {
    std::u32string kept;
    int marks = 0;
    for (const char32_t point : code_points(text)) {
        const bool in_word = !kept.empty() && kept.back() != U' ';
        if (is_space(point)) {
            if (in_word) kept += U' ';
        } else if (!is_invisible(point)) {
            marks = is_mark(point) ? marks + 1 : 0;
            if (marks == 0 || (in_word && marks <= max_marks_in_a_row)) kept += point;
        }
    }
    return kept;
}

// The text is cut at the first unpaired surrogate, and a byte that is never valid UTF-8 marks the place. The
// caller's check then names that line.
std::string from_utf16(std::string_view bytes, bool big_endian) {
    std::u16string units;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        const ByteView pair = bytes_of(bytes.substr(at, 2));
        units += static_cast<char16_t>(big_endian ? pair[0] << 8 | pair[1] : pair[1] << 8 | pair[0]);
    }
    std::string text;
    try {
        utfcpp::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utfcpp::exception&) {
        text += '\xff';
    }
    return text;
}

}  // namespace

std::u32string code_points(std::string_view text) {
    std::u32string points;
    while (!text.empty()) {
        utf8proc_int32_t point = 0;
        const auto size = utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &point);
        points += size > 0 ? static_cast<char32_t>(point) : replacement;
        text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
    }
    return points;
}

std::string utf8(std::u32string_view points) {
    std::string text;
    for (const char32_t point : points) {
        std::array<utf8proc_uint8_t, 4> bytes{};
        const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
        text.append(bytes.begin(), bytes.begin() + size);
    }
    return text;
}

std::string composed(std::string_view text) {
    return normalized(text, UTF8PROC_COMPOSE);
}

std::string decomposed(std::string_view text) {
    return normalized(text, UTF8PROC_DECOMPOSE);
}

std::string compatibility_form(std::string_view text) {
    return normalized(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT);
}

std::string clean_line(std::string_view text, std::size_t max_characters, std::size_t max_bytes) {
    const std::u32string points = code_points(composed(utf8(visible_points(text))));
    std::string line;
    std::size_t start = 0;
    utf8proc_int32_t state = 0;
    for (std::size_t end = 1; end <= points.size() && max_characters > 0; ++end) {
        if (end < points.size() &&
            !utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(points[end - 1]),
                                              static_cast<utf8proc_int32_t>(points[end]), &state)) {
            continue;
        }
        const std::string character = utf8(std::u32string_view{points}.substr(start, end - start));
        if (line.size() + character.size() > max_bytes) break;
        line += character;
        start = end;
        --max_characters;
    }
    return std::string{trim(line)};
}

std::string without_controls(std::string_view text) {
    std::u32string points = code_points(text);
    std::ranges::replace_if(
        points, [](char32_t point) { return category(point) == UTF8PROC_CATEGORY_CC; }, U' ');
    return utf8(points);
}

std::string skeleton(std::string_view text) {
    constexpr std::u32string_view lookalikes = U"авекмнорстухіјѕԁαβεζηικμνορτυχ0l1|";
    constexpr std::u32string_view latin = U"abekmhopctyxijsdabezhikmnoptyxoiii";
    static_assert(lookalikes.size() == latin.size());
    std::u32string points = code_points(
        normalized(utf8(visible_points(text)), UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD));
    std::erase(points, U' ');
    for (char32_t& point : points) {
        if (const auto at = lookalikes.find(point); at != std::u32string_view::npos) point = latin[at];
        if (point > 0xffff) point = replacement;  // The UI draws all of these as one glyph.
    }
    return utf8(points);
}

Result<std::string> decode_text_file(std::string_view bytes) {
    std::string text{bytes};
    const bool big_endian = bytes.starts_with("\xfe\xff") || (bytes.size() > 1 && bytes[0] == '\0');
    if (big_endian || bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == '\0')) {
        text = from_utf16(bytes, big_endian);
    }
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    int number = 0;
    for (const std::string_view line : split_lines(text)) {
        ++number;
        if (line.find('\0') != std::string_view::npos || utf8(code_points(line)) != line) {
            return fail("line {} is neither UTF-8 nor UTF-16 text; save the file as UTF-8", number);
        }
    }
    return text;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n\v\f";
    const auto first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::string lower_ascii(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const auto end = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    }
    return lines;
}

std::string join(std::span<const std::string> words, std::string_view separator) {
    std::string text;
    for (const std::string& word : words) {
        if (&word != words.data()) text += separator;
        text += word;
    }
    return text;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    std::int64_t value = 0;
    const char* end = std::to_address(text.end());
    const auto parsed = std::from_chars(std::to_address(text.begin()), end, value);
    if (parsed.ec != std::errc{} || parsed.ptr != end) return std::nullopt;
    return value;
}

std::string nearest(std::string_view word, std::span<const std::string> candidates) {
    const std::string wanted = lower_ascii(word.substr(0, 64));
    const auto best = std::ranges::min_element(
        candidates, {}, [&](const std::string& candidate) { return edit_distance(wanted, candidate); });
    return best == candidates.end() ? std::string{} : *best;
}

}  // namespace shrapnel::inline engine
