// The tuning file: TOML with a section for each part of game::Tuning.
#pragma once

#include <string>
#include <string_view>

#include "engine/io/files.hpp"
#include "game/tuning.hpp"

namespace shrapnel::content {

// Every required key must be present, and every key known and in range. Errors start with `path` and the
// line. With `defaults`, the file may lack any of the sections that release 0.1.0 did not have, and gets
// those from there.
Result<game::Tuning> parse_tuning(std::string_view bytes, const std::string& path,
                                  const game::Tuning* defaults = nullptr);
Result<game::Tuning> load_tuning(const Files& files, const std::string& path,
                                 const game::Tuning* defaults = nullptr);

}  // namespace shrapnel::content
