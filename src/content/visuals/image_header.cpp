#include "content/visuals/image_header.hpp"

#include <algorithm>

#include "content/limits.hpp"

namespace shrapnel::content {
namespace {

// Reads numbers from a file's bytes. Bytes past the end read as zero.
struct Header {
    std::string_view file;

    std::uint32_t byte(std::size_t at) const {
        return at < file.size() ? static_cast<std::uint8_t>(file[at]) : 0;
    }
    std::int64_t big(std::size_t at, int count) const {
        return count == 0 ? 0 : big(at, count - 1) << 8 | byte(at + count - 1);
    }
    std::int64_t little(std::size_t at, int count) const {
        return count == 0 ? 0 : little(at + 1, count - 1) << 8 | byte(at);
    }
};

std::optional<Point> sized(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) return std::nullopt;
    return Point{static_cast<std::int32_t>(std::min<std::int64_t>(width, INT32_MAX)),
                 static_cast<std::int32_t>(std::min<std::int64_t>(height, INT32_MAX))};
}

// This is stricter than a decoder, which skips junk between segments and could then find a different size.
std::optional<Point> jpeg_size(const Header& header) {
    for (std::size_t at = 2; header.byte(at) == 0xff;) {
        const std::uint32_t marker = header.byte(at + 1);
        const std::int64_t length = header.big(at + 2, 2);
        if (marker >= 0xc0 && marker <= 0xc2) return sized(header.big(at + 7, 2), header.big(at + 5, 2));
        const bool skippable =
            marker == 0xc4 || marker == 0xdb || marker == 0xdd || marker == 0xfe || marker >> 4 == 0xe;
        if (marker != 0xff && (!skippable || length < 2)) break;
        at += marker == 0xff ? 1 : 2 + length;
    }
    return std::nullopt;
}

// Returns the size of the first frame, which may differ from the size in the file's header.
std::optional<Point> gif_size(const Header& header) {
    const std::uint32_t flags = header.byte(10);
    std::size_t at = 13 + (flags >= 0x80 ? 6 << (flags & 7) : 0);
    for (; header.byte(at) == '!'; ++at) {
        const bool malformed_control = header.byte(at + 1) == 0xf9 && header.byte(at + 2) == 0;
        if (malformed_control) return std::nullopt;
        for (at += 2; header.byte(at) != 0;) at += 1 + header.byte(at);
    }
    if (header.byte(at) != ',') return std::nullopt;
    return sized(header.little(at + 5, 2), header.little(at + 7, 2));
}

std::optional<Point> bmp_size(const Header& header) {
    const std::int64_t kind = header.little(14, 4);
    if (kind == 12) return sized(header.little(18, 2), header.little(20, 2));
    if (kind < 40 || kind > 124) return std::nullopt;
    const auto signed_at = [&](std::size_t at) {
        return std::int64_t{static_cast<std::int32_t>(header.little(at, 4))};
    };
    return sized(signed_at(18), std::abs(signed_at(22)));
}

}  // namespace

std::optional<Point> image_size(std::string_view file) {
    const Header header{file};
    if (file.size() < 26) return std::nullopt;
    if (file.starts_with("\x89PNG\r\n\x1a\n") && file.substr(12, 4) == "IHDR")
        return sized(header.big(16, 4), header.big(20, 4));
    if (file.starts_with("\xff\xd8")) return jpeg_size(header);
    if (file.starts_with("GIF87a") || file.starts_with("GIF89a")) return gif_size(header);
    if (file.starts_with("BM")) return bmp_size(header);
    return std::nullopt;
}

Result<> count_image(Point size, std::int64_t& pixels) {
    if (std::max(size.x, size.y) > max_image_side)
        return fail("it has {} x {} pixels, and the limit is {} a side", size.x, size.y, max_image_side);
    pixels += std::int64_t{size.x} * size.y;
    if (pixels > max_image_pixels)
        return fail("with its {} x {}, the map's images are over the limit of {} pixels", size.x, size.y,
                    max_image_pixels);
    return {};
}

}  // namespace shrapnel::content
