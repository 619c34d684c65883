#include "platform/native/qr_code.hpp"

#include <qrcodegen/qrcodegen.hpp>

namespace shrapnel::platform {

Bitmap qr_code(const std::string& text) {
    const auto code = qrcodegen::QrCode::encodeText(text.c_str(), qrcodegen::QrCode::Ecc::LOW);
    Bitmap bitmap{.size = {code.getSize(), code.getSize()}, .pixels = {}};
    for (int y = 0; y < code.getSize(); ++y) {
        for (int x = 0; x < code.getSize(); ++x)
            bitmap.pixels.push_back(Color::rgb(code.getModule(x, y) ? 0 : 0xffffff));
    }
    return bitmap;
}

}  // namespace shrapnel::platform
