// Takes the place of media/images.cpp in the server-only build, which has no SDL_image.
#include "platform/media/images.hpp"

namespace shrapnel::platform {

Result<> check_image_support() {
    return fail("this is the server-only build, which cannot decode or encode images; use the full game");
}

Result<Bitmap> decode_image(const std::string& /*file*/, std::optional<Color> /*key*/) {
    return fail(check_image_support());
}

Result<std::string> encode_png(const Bitmap& /*bitmap*/) {
    return fail(check_image_support());
}

}  // namespace shrapnel::platform
