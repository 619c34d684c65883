// Comparing words that were typed in another way, or mistyped.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace shrapnel::inline engine {

// Returns the same string for texts that differ only in letter case or in how accents are composed, as the
// names of one file may on Windows and macOS.
std::string case_folded(std::string_view text);

// The letters to add, remove or change to get from `a` to `b`. Two that have changed places count as one.
std::size_t edit_distance(std::string_view a, std::string_view b);

// Returns `; did you mean "NAME"?` to end an error with, or nothing if no candidate is close to `word`. One
// is close if it differs in at most a third of its letters, or if it holds the word, as sv_password does
// password.
std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

}  // namespace shrapnel::inline engine
