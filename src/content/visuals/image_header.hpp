// What an image file says of itself, so that limits hold before anything is decoded.
#pragma once

#include <optional>
#include <string_view>

#include "engine/math/fixed.hpp"
#include "engine/result.hpp"

namespace shrapnel::content {

// Nothing unless it is a PNG, JPEG, GIF or BMP file.
std::optional<Point> image_size(std::string_view file);

// Adds an image of that size to `pixels`, the count of a map's, and fails past a limit.
Result<> count_image(Point size, std::int64_t& pixels);

}  // namespace shrapnel::content
