// Text that people wrote: decoding it, making it safe to show, and comparing it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/result.hpp"

namespace shrapnel::inline engine {

// Bytes that are not UTF-8 become U+FFFD.
std::u32string code_points(std::string_view text);
std::string utf8(std::u32string_view points);

// Unicode's normalization forms NFC and NFD. Text that is not UTF-8 is returned unchanged.
std::string composed(std::string_view text);
std::string decomposed(std::string_view text);
// NFKC, which also turns full-width, circled and styled characters into the ordinary ones.
std::string compatibility_form(std::string_view text);

// Returns one trimmed, composed line of valid UTF-8 with no control, direction or invisible characters and no
// tall stacks of accents, cut between characters to fit both limits.
std::string clean_line(std::string_view text, std::size_t max_characters, std::size_t max_bytes);

// Returns valid UTF-8, with a space for each control character and nothing else changed.
std::string without_controls(std::string_view text);

// Returns the same string for texts that are easily mistaken for each other. It ignores case, width, spaces,
// and the Cyrillic and Greek letters that look like Latin ones.
std::string skeleton(std::string_view text);

// Returns a file's bytes as UTF-8 with no byte order mark, whether it was saved as UTF-8 or UTF-16.
Result<std::string> decode_text_file(std::string_view bytes);

std::string_view trim(std::string_view text);
std::string lower_ascii(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
// Accepts LF, CRLF and CR.
std::vector<std::string_view> split_lines(std::string_view text);
std::string join(std::span<const std::string> words, std::string_view separator);
std::optional<std::int64_t> parse_integer(std::string_view text);

// The candidate that takes the fewest edits to reach from `word`; empty without candidates.
std::string nearest(std::string_view word, std::span<const std::string> candidates);

}  // namespace shrapnel::inline engine
