// The matches that the fuzz targets play. Each has a level that is known before the match begins.
#pragma once

#include "server/match/match_config.hpp"

namespace shrapnel::fuzz {

inline constexpr std::int32_t known_run_seed = 1;

// The mode on its usual map, or on `arena` if it can be played anywhere. The campaign is at the first level
// of `known_run_seed`.
const server::MatchConfig& known_match(game::ModeId mode, const std::string& arena);

}  // namespace shrapnel::fuzz
