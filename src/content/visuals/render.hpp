// Renders a whole map in software, with no display.
#pragma once

#include "content/level.hpp"

namespace shrapnel::content {

// The map's size in its own pixels.
Point pixel_size(const Level& level);

// In both functions `images` are the level's decoded images. An empty one is drawn as a placeholder.

// Renders the tile layers at their native size on a transparent background.
Bitmap render_tiles(const Level& level, std::span<const Bitmap> images);
// Renders all layers and decals, scaled to fit `max_size`.
Bitmap render_preview(const Level& level, std::span<const Bitmap> images, Point max_size);

}  // namespace shrapnel::content
