// Reads an image's size from its header, so that limits can be checked before anything is decoded.
#pragma once

#include <optional>
#include <string_view>

#include "engine/math/fixed.hpp"
#include "engine/result.hpp"

namespace shrapnel::content {

// Returns nothing unless `file` holds a PNG, JPEG, GIF or BMP image.
std::optional<Point> image_size(std::string_view file);

// Adds an image's area to `pixels`, the running total for a map. Fails if a limit is exceeded.
Result<> count_image(Point size, std::int64_t& pixels);

}  // namespace shrapnel::content
