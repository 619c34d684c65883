// Decodes and encodes image files. No window is needed.
#pragma once

#include <optional>

#include "engine/io/devices.hpp"

namespace shrapnel::platform {

// Fails in the server-only build, where the two functions below always fail too.
Result<> check_image_support();

// Decodes a PNG, JPEG, GIF or BMP file whose size has been checked. Pixels of the colour `key` become
// transparent.
Result<Bitmap> decode_image(const std::string& file, std::optional<Color> key);
Result<std::string> encode_png(const Bitmap& bitmap);

}  // namespace shrapnel::platform
