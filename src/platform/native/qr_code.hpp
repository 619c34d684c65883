// QR codes, by Nayuki's generator.
#pragma once

#include "engine/io/devices.hpp"

namespace shrapnel::platform {

// One pixel for each module, black or white, with no margin. `text` must be a short line, such as a link.
Bitmap qr_code(const std::string& text);

}  // namespace shrapnel::platform
