// Which map and mode come next, and loading them.
#pragma once

#include "app/context.hpp"
#include "server/match.hpp"

namespace shrapnel::app {

Result<server::MatchConfig> load_stage(Context& context, const server::Settings& settings);

// The server's settings as they would be for each entry of sv_rotation.
std::vector<server::Settings> rotation_of(const server::Settings& settings);

// Loads the first stage and every one of the rotation, to find what is wrong before anybody plays.
Result<> check_stages(Context& context);

}  // namespace shrapnel::app
