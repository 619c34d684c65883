// The tuning file: TOML with a section for each part of game::Tuning.
#pragma once

#include <string>
#include <string_view>

#include "engine/io/files.hpp"
#include "game/tuning.hpp"

namespace shrapnel::content {

// Every required key must be present, and every key known and in range. Errors start with `path` and the
// line.
Result<game::Tuning> parse_tuning(std::string_view bytes, const std::string& path);
Result<game::Tuning> load_tuning(const Files& files, const std::string& path);

}  // namespace shrapnel::content
