// The map "generated": caverns, or in the campaign its levels, drawn with the game's own tilesets.
#pragma once

#include "content/level.hpp"

#include <functional>

namespace shrapnel::content {

inline constexpr std::string_view generated_name = "generated";

// A level's name says how it was made, so a client can generate the same one instead of downloading it. These
// are named like "generated 4711", and like "hollow 4711-6" for the sixth level of that seed.
Level generate_level(std::uint32_t seed, const std::shared_ptr<const Tilesets>& tilesets);
Level generate_campaign_level(std::int32_t seed, std::int32_t level,
                              const std::shared_ptr<const Tilesets>& tilesets);

// Returns nothing if the name is of neither form. It calls `tilesets` only if it is.
std::optional<Level> generate_by_name(std::string_view name,
                                      const std::function<std::shared_ptr<const Tilesets>()>& tilesets);

// Those that the level came with. One that was downloaded has only its own image, which then serves for all.
std::shared_ptr<const Tilesets> tilesets_of(const Level& level);

}  // namespace shrapnel::content
