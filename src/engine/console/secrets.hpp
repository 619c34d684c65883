// Recognises text that may hold a password, so that it can be kept out of errors, logs and histories.
#pragma once

#include <string_view>

#include "engine/console/syntax.hpp"

namespace shrapnel::inline engine {

// Whether a name looks like that of a password. The match is loose, so that misspelling the name does not
// reveal the value.
bool resembles_password_name(std::string_view name);

// Whether a command has one of `secrets`, the names of the secret variables, among its words, or is addressed
// to a name that resembles one.
bool names_secret(const Words& command, const Words& secrets);

// The same for a line as it was typed, which need not parse. A name in a comment counts too.
bool mentions_secret(std::string_view line, const Words& secrets);

}  // namespace shrapnel::inline engine
