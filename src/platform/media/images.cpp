#include "platform/media/images.hpp"

#include <SDL_image.h>

#include <algorithm>

#include "platform/media/sdl_handles.hpp"

namespace shrapnel::platform {
namespace {

using Surface = Owned<SDL_Surface, SDL_FreeSurface>;
static_assert(sizeof(Color) == 4);

// The decoder is chosen here, so that untrusted bytes never reach any of SDL_image's other decoders.
SDL_Surface* load(SDL_RWops* source, const std::string& file) {
    if (file.starts_with("\x89PNG")) return IMG_LoadPNG_RW(source);
    if (file.starts_with("\xff\xd8")) return IMG_LoadJPG_RW(source);
    if (file.starts_with("GIF")) return IMG_LoadGIF_RW(source);
    return SDL_LoadBMP_RW(source, 0);
}

}  // namespace

Result<> check_image_support() {
    return {};
}

Result<Bitmap> decode_image(const std::string& file, std::optional<Color> key) {
    const Owned<SDL_RWops, SDL_RWclose> source{
        SDL_RWFromConstMem(file.data(), static_cast<int>(file.size()))};
    Surface image{source ? load(source.get(), file) : nullptr};
    if (image) image.reset(SDL_ConvertSurfaceFormat(image.get(), SDL_PIXELFORMAT_RGBA32, 0));
    if (!image) return fail("cannot be decoded: {}", SDL_GetError());

    Bitmap bitmap{{image->w, image->h}, {}};
    bitmap.pixels.reserve(static_cast<std::size_t>(image->w) * image->h);
    for (std::ptrdiff_t y = 0; y < image->h; ++y) {
        const auto* row =
            reinterpret_cast<const Color*>(static_cast<const char*>(image->pixels) + y * image->pitch);
        bitmap.pixels.insert(bitmap.pixels.end(), row, row + image->w);
    }
    if (key) std::ranges::replace(bitmap.pixels, Color{key->red, key->green, key->blue}, Color{0, 0, 0, 0});
    return bitmap;
}

Result<std::string> encode_png(const Bitmap& bitmap) {
    const Surface image{SDL_CreateRGBSurfaceWithFormatFrom(const_cast<Color*>(bitmap.pixels.data()),
                                                           bitmap.size.x, bitmap.size.y, 32,
                                                           4 * bitmap.size.x, SDL_PIXELFORMAT_RGBA32)};
    std::string file;
    SDL_RWops sink{};
    sink.hidden.unknown.data1 = &file;
    sink.write = [](SDL_RWops* self, const void* bytes, std::size_t size, std::size_t count) {
        static_cast<std::string*>(self->hidden.unknown.data1)
            ->append(static_cast<const char*>(bytes), size * count);
        return count;
    };
    if (!image || IMG_SavePNG_RW(image.get(), &sink, 0) != 0)
        return fail("cannot make a PNG file: {}", SDL_GetError());
    return file;
}

}  // namespace shrapnel::platform
