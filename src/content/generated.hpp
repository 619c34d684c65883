// The map "generated": the output of game::generate_caverns, drawn with the tileset caverns.png.
#pragma once

#include "content/level.hpp"

namespace shrapnel::content {

inline constexpr std::string_view generated_name = "generated";

// The level is named "generated SEED", so a client can generate the same map instead of downloading it.
// `tileset_image` holds the bytes of the image file.
Level generate_level(std::uint32_t seed, const std::string& tileset_image);
// Returns the seed in a name of the form "generated SEED".
std::optional<std::uint32_t> seed_in(std::string_view name);

}  // namespace shrapnel::content
