// Keeps people from wearing the same colour by accident, as two newcomers with the default one would.
#pragma once

#include "server/match/roster.hpp"

namespace shrapnel::server {

// Returns `wanted` if no person wears it, and otherwise the colour that the fewest wear.
std::uint8_t free_color(const Roster& roster, std::uint8_t wanted);

}  // namespace shrapnel::server
