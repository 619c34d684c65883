// Image files, with no window.
#pragma once

#include <optional>

#include "engine/io/devices.hpp"

namespace shrapnel::platform {

// From a PNG, JPEG, GIF or BMP file whose size has been checked. Pixels of the colour `key` become clear.
Result<Bitmap> decode_image(const std::string& file, std::optional<Color> key);
Result<std::string> encode_png(const Bitmap& bitmap);

}  // namespace shrapnel::platform
