#include "server/match/player_names.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "protocol/limits.hpp"
#include "server/social/targets.hpp"

namespace shrapnel::server {
namespace {

bool has_only(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

std::string_view first_word_of(std::string_view text) {
    return text.substr(0, text.find(' '));
}

bool is_lower_ascii_letter(char32_t point) {
    return point >= U'a' && point <= U'z';
}

bool looks_like_a_colon(char32_t point) {
    // Those that Unicode does not itself decompose to a colon.
    constexpr std::u32string_view lookalikes =
        U"\u02d0\u02f8\u0589\u05c3\u0703\u0704\u1361\u16ec\u1803\u1804\u1809\u205a\u2236\u2982\ua4fd\ua789"
        U"\ufe30";
    return lookalikes.find(point) != std::u32string_view::npos ||
           compatibility_form(utf8({&point, 1})).find(':') != std::string::npos;
}

// Whether the only letters in `text` spell "server". The skeleton cannot know every look-alike, so up to half
// of the six may be any character outside ASCII.
bool spells_server(std::string_view text) {
    constexpr std::u32string_view word = U"server";
    std::u32string points = code_points(text);
    // The skeleton reads the Greek nu by its capital, as n.
    std::ranges::replace(points, U'ν', U'v');
    points = code_points(skeleton(utf8(points)));
    std::ranges::replace(points, U'5', U's');
    std::ranges::replace(points, U'3', U'e');
    std::erase_if(points, [](char32_t point) { return point < 0x80 && !is_lower_ascii_letter(point); });
    const auto letters = std::ranges::count_if(points, is_lower_ascii_letter);
    if (letters < std::ssize(word) / 2) return false;
    for (std::size_t start = 0; start + word.size() <= points.size(); ++start) {
        const std::u32string_view part = std::u32string_view{points}.substr(start, word.size());
        const auto could_be = [](char32_t point, char32_t letter) {
            return point == letter || point >= 0x80;
        };
        if (std::ranges::equal(part, word, could_be) &&
            std::ranges::count_if(part, is_lower_ascii_letter) == letters)
            return true;
    }
    return false;
}

}  // namespace

bool starts_like_a_target(std::string_view text) {
    const std::string plain = compatibility_form(clean_line(text, SIZE_MAX, SIZE_MAX));
    const std::string word = lower_ascii(first_word_of(plain));
    if (word.size() >= key_prefix_digits && has_only(word, "0123456789abcdef-")) return true;
    // In a skeleton, o stands for all that looks like 0, and i for all that looks like 1. A word with no real
    // digit, such as "Lil", is left alone.
    return word.find_first_of("0123456789") != std::string::npos &&
           has_only(skeleton(word), "oi23456789.,/#+-()[]\"'");
}

std::string allowed_name(std::string_view wanted, std::size_t spare) {
    const auto fitted = [&](std::string_view text) {
        return clean_line(text, protocol::max_name_characters - spare, protocol::max_name_bytes - spare);
    };
    std::u32string points = code_points(fitted(wanted));
    std::ranges::replace_if(points, looks_like_a_colon, U'_');
    std::string name = utf8(points);
    if (skeleton(name).empty()) name = "Player";
    // Cutting a name can change how it reads, so each check is made on what is left by the one before.
    if (starts_like_a_target(name)) name = fitted("_" + name);
    if (spells_server(name) || spells_server(first_word_of(name))) name = fitted("Not " + name);
    return name;
}

}  // namespace shrapnel::server
