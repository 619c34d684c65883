// Limits on the resources that loading a map may take. docs/maps.md states the same numbers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace shrapnel::content {

inline constexpr std::size_t max_bundle_bytes = 32 << 20;
inline constexpr std::size_t max_unpacked_bytes = 64 << 20;
inline constexpr std::size_t max_cells = 16 << 20;  // In total, which allows four layers of the largest size.
inline constexpr std::size_t max_layers = 1024;
inline constexpr std::size_t max_tiles = 1 << 18;  // Distinct tiles in use.
inline constexpr std::size_t max_frames = 1 << 18;
inline constexpr std::size_t max_frames_of_a_tile = 1024;
inline constexpr std::size_t max_decals = 1 << 16;
inline constexpr std::size_t max_spawns = 1 << 14;
inline constexpr std::size_t max_goals = 16;
inline constexpr std::int32_t max_tile_side = 4096;
inline constexpr std::int32_t max_offset = 1 << 24;  // Bounds any position or size in map pixels.

inline constexpr std::size_t max_images = 4096;
inline constexpr std::int32_t max_image_side = 16384;
inline constexpr std::int64_t max_image_pixels = 32 << 20;  // In total.

}  // namespace shrapnel::content
