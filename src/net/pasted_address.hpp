// Undoes what chat programs, browsers and keyboards do to an address on its way to the player.
#pragma once

#include <string>
#include <string_view>

#include "engine/result.hpp"

namespace shrapnel::net {

// Returns the bare `host:port` part, which is not checked and may be empty. Fails for a link that is not to a
// server: one with a path, or with the scheme of some other program.
Result<std::string> bare_address(std::string_view pasted);

// Returns what follows the address in a link, from its `?` or `#` on, in lower case. It may be empty.
std::string pasted_query(std::string_view pasted);

}  // namespace shrapnel::net
