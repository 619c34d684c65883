// The map "generated": game::generate_caverns, dressed in the tileset caverns.png.
#pragma once

#include "content/level.hpp"

namespace shrapnel::content {

inline constexpr std::string_view generated_name = "generated";

// Its name is "generated SEED", from which a guest makes the same map. `tileset_image` is the file's bytes.
Level generate_level(std::uint32_t seed, const std::string& tileset_image);
// Nothing unless `name` is of that form.
std::optional<std::uint32_t> seed_in(std::string_view name);

}  // namespace shrapnel::content
