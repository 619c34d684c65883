// The settings that an entry of a map list gives to its own rounds.
#pragma once

#include <map>

#include "server/settings.hpp"

namespace shrapnel::server {

// Names of variables, and their values.
using Overrides = std::map<std::string, std::string>;

// Fails for a variable that an entry cannot set, and for a value that is not valid.
Result<> apply_overrides(const Overrides& overrides, Settings& settings);

}  // namespace shrapnel::server
