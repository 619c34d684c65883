// The tuning file: TOML with a section for each part of game::Tuning.
#pragma once

#include <string>
#include <string_view>

#include "engine/io/files.hpp"
#include "game/tuning.hpp"

namespace shrapnel::content {

// Every key must be known and in range. Errors start with `path` and the line. With `defaults`, the file need
// hold only what it changes. Without them, every required key must be present.
Result<game::Tuning> parse_tuning(std::string_view bytes, const std::string& path,
                                  const game::Tuning* defaults = nullptr);
Result<game::Tuning> load_tuning(const Files& files, const std::string& path,
                                 const game::Tuning* defaults = nullptr);

}  // namespace shrapnel::content
