// The names that a demo can be renamed to.
#pragma once

#include <span>

#include "client/demo/summary.hpp"
#include "engine/result.hpp"

namespace shrapnel::client::demo {

inline constexpr std::size_t max_demo_name_bytes = 200;

// Returns what was typed as a name, without spaces around it or the extension. It fails if one of `demos` has
// that name. It also fails if any of the supported systems would refuse the file, since demos are shared.
Result<std::string> parse_new_name(std::string_view typed, std::span<const ListedDemo> demos);

}  // namespace shrapnel::client::demo
