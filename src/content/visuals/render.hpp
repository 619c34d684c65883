// Paints a whole map with no display.
#pragma once

#include "content/level.hpp"

namespace shrapnel::content {

// In the map's own pixels.
Point pixel_size(const Level& level);

// `images` are the level's, decoded; an empty one is drawn as a placeholder.

// The tile layers at their own size, on nothing.
Bitmap render_tiles(const Level& level, std::span<const Bitmap> images);
// All that the game would draw, as large as fits `room`.
Bitmap render_preview(const Level& level, std::span<const Bitmap> images, Point room);

}  // namespace shrapnel::content
