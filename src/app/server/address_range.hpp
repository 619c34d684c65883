// Reads a range of IP addresses, as an admin writes it.
#pragma once

#include "server/social/bans.hpp"

namespace shrapnel::app {

// Takes an address, or a range such as 10.0.0.0/8. An error for any other text says that it is no `expected`.
Result<server::Range> parse_range(std::string_view text, std::string_view expected);

}  // namespace shrapnel::app
