// Comparing words that were typed in another way, or mistyped.
#pragma once

#include <string>
#include <string_view>

namespace shrapnel::inline engine {

// Returns the same string for texts that differ only in letter case or in how accents are composed, as the
// names of one file may on Windows and macOS.
std::string case_folded(std::string_view text);

// The letters to add, remove or change to get from `a` to `b`. Two that have changed places count as one.
std::size_t edit_distance(std::string_view a, std::string_view b);

}  // namespace shrapnel::inline engine
