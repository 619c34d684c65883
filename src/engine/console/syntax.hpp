// The console language: a line is commands separated by `;`, and a command is words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/result.hpp"

namespace shrapnel::inline engine {

using Words = std::vector<std::string>;

// Double quotes make one word of anything, with \" and \\ inside. `//` or `#` at the start of a word opens
// a comment. An unquoted argument of `say` or `say_team` is the rest of the line as it stands, so chat stays
// text.
Result<std::vector<Words>> parse_line(std::string_view line);

// Whether a line that `parse_line` accepts ends in a comment.
bool has_comment(std::string_view line);

// Quotes `word` so that `parse_line` reads it back unchanged.
std::string quote(std::string_view word);

}  // namespace shrapnel::inline engine
