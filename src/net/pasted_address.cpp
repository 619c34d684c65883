#include "net/pasted_address.hpp"

#include <algorithm>
#include <array>

#include "engine/text.hpp"
#include "net/address.hpp"

namespace shrapnel::net {
namespace {

constexpr std::size_t max_pasted_bytes = 4096;

bool is_one_of(char32_t point, std::u32string_view points) {
    return points.find(point) != std::u32string_view::npos;
}

// Covers what Unicode's compatibility form leaves alone: other scripts' digits, and the characters that input
// methods and word processors put in place of ASCII punctuation.
char32_t as_on_a_us_keyboard(char32_t point) {
    constexpr std::u32string_view zeros =
        U"\u0660\u06f0\u07c0\u0966\u09e6\u0a66\u0ae6\u0b66\u0be6\u0c66"
        U"\u0ce6\u0d66\u0de6\u0e50\u0ed0\u0f20\u1040\u17e0\u1810";
    for (const char32_t zero : zeros) {
        if (point >= zero && point < zero + 10) return U'0' + (point - zero);
    }
    if (is_one_of(point, U"\u3002\u066b\u06d4\u0964")) return U'.';
    if (is_one_of(point, U"\u3001\u060c")) return U',';
    if (is_one_of(point, U"\u2236\ua789\u02d0")) return U':';
    if (is_one_of(point, U"\u2010\u2012\u2013\u2014\u2212\u30fc")) return U'-';
    if (is_one_of(point, U"\u2044\u2215\u30fb")) return U'/';
    if (is_one_of(point, U"‘’‚“”„«»‹›「」『』【】〈〉《》〔〕⟨⟩")) return U'"';
    return point;
}

void replace_each(std::string& text, std::string_view old_part, std::string_view new_part) {
    for (auto at = text.find(old_part); at != std::string::npos;
         at = text.find(old_part, at + new_part.size()))
        text.replace(at, old_part.size(), new_part);
}

std::string plain_characters(std::string_view pasted) {
    std::u32string points = code_points(clean_line(compatibility_form(pasted), max_pasted_bytes, SIZE_MAX));
    std::ranges::transform(points, points.begin(), as_on_a_us_keyboard);
    std::string text = lower_ascii(utf8(points));
    // Markdown's escapes.
    for (const std::string_view escape : {"\\.", "\\_", "\\-", "\\:", "\\[", "\\]", "\\?", "\\=", "\\+"})
        replace_each(text, escape, escape.substr(1));
    if (text.find("://") == std::string::npos) return text;
    // A browser escapes these in a link. Other escapes are left, since "%20" may be an IPv6 zone.
    for (const auto& [escape, letter] : {std::pair{"%5b", "["},
                                         {"%5d", "]"},
                                         {"%3a", ":"},
                                         {"%2f", "/"},
                                         {"%3f", "?"},
                                         {"%3d", "="},
                                         {"%2b", "+"},
                                         {"%25", "%"}})
        replace_each(text, escape, letter);
    return text;
}

std::size_t query_start(std::string_view text) {
    return std::min(text.find_first_of("?#"), text.size());
}

// Removes one layer of whatever surrounds an address. Returns `text` itself if there is none.
std::string_view unwrapped(std::string_view text) {
    constexpr auto none = std::string_view::npos;
    constexpr std::string_view before = " <>({\"'`*~|/";
    constexpr std::string_view after = " >)}\"'`*~|/\\.,;!?";
    if (text.empty()) return text;
    if (before.find(text.front()) != none) return text.substr(1);
    if (after.find(text.back()) != none) return text.substr(0, text.size() - 1);
    for (const std::string_view prefix :
         std::to_array<std::string_view>({link_scheme, "http://", "https://", "udp://", "- ", "• "})) {
        if (text.starts_with(prefix)) return text.substr(prefix.size());
    }
    // A link may have lost its slashes. But "shrapnel:27777" is a host and its port.
    if (constexpr std::string_view scheme = "shrapnel:";
        text.starts_with(scheme) && text.find('.') < query_start(text))
        return text.substr(scheme.size());
    // Markdown writes [label](target), and Slack <target|label>.
    if (const auto label_end = text.rfind("]("); text.starts_with('[') && label_end != none)
        return text.substr(label_end + 2);
    if (const auto label = text.find('|'); label != none) return text.substr(0, label);

    const auto colons = std::ranges::count(text, ':');
    if (colons > 1 && text.ends_with(':') && !text.ends_with("::")) return text.substr(0, text.size() - 1);
    if (text.size() < 3) return text;
    // Square brackets stay only around an IPv6 address.
    const std::string_view inner = text.substr(1, text.size() - 2);
    const bool is_one_pair =
        text.starts_with('[') && text.ends_with(']') && inner.find('[') <= inner.find(']');
    const bool bracketed = is_one_pair && (colons < 2 || inner.find_first_of("[/?") != none);
    return bracketed || (text.starts_with('_') && text.ends_with('_')) ? inner : text;
}

std::string_view fully_unwrapped(std::string_view text) {
    for (auto inner = unwrapped(text); inner != text; inner = unwrapped(text)) text = inner;
    return text;
}

}  // namespace

std::string pasted_query(std::string_view pasted) {
    const std::string plain = plain_characters(trim(pasted));
    const std::string_view link = fully_unwrapped(plain);
    return std::string{link.substr(query_start(link))};
}

Result<std::string> bare_address(std::string_view pasted) {
    if (trim(pasted).size() > max_pasted_bytes)
        return fail("the address is longer than {} bytes", max_pasted_bytes);
    const std::string plain = plain_characters(trim(pasted));
    const std::string_view link = fully_unwrapped(plain);
    const std::string_view text = fully_unwrapped(link.substr(0, query_start(link)));

    if (const auto scheme_end = text.find("://"); scheme_end != std::string_view::npos)
        return fail("\"{}://\" does not begin a link to a server; {} does", text.substr(0, scheme_end),
                    link_scheme);
    if (const auto path = text.find('/'); path != std::string_view::npos)
        return fail("a server's address has no path; leave out \"{}\"", text.substr(path));
    // On many layouts the number pad has a comma in place of the dot.
    std::string address{text};
    // People also write a space between the host and the port.
    if (const auto space = address.find(' ');
        address.find(':') == std::string::npos && space != std::string::npos &&
        address.find_first_not_of("0123456789", space + 1) == std::string::npos &&
        address.rfind('.', space) != std::string::npos)
        address[space] = ':';
    if (address.find_first_not_of("0123456789.,:") == std::string::npos)
        std::ranges::replace(address, ',', '.');
    return address;
}

}  // namespace shrapnel::net
