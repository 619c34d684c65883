#include "content/visuals/render.hpp"

#include <algorithm>

#include "engine/time.hpp"

namespace shrapnel::content {
namespace {

std::uint8_t product(int a, int b) {
    return static_cast<std::uint8_t>((a * b + 127) / 255);
}

void blend(Color& under, Color over) {
    if (over.alpha == 0) return;
    const int rest = product(under.alpha, 255 - over.alpha);
    const int alpha = over.alpha + rest;
    const auto mix = [&](int top, int bottom) {
        return static_cast<std::uint8_t>((top * over.alpha + bottom * rest + alpha / 2) / alpha);
    };
    under = {mix(over.red, under.red), mix(over.green, under.green), mix(over.blue, under.blue),
             static_cast<std::uint8_t>(alpha)};
}

// Returns the tinted colour at `at` of a tile that is drawn at `size`.
Color sample(const TileDraw& draw, const Bitmap& image, Point at, Point size) {
    if (draw.cell.has(Cell::horizontal)) at.x = size.x - 1 - at.x;
    if (draw.cell.has(Cell::vertical)) at.y = size.y - 1 - at.y;
    if (draw.cell.has(Cell::diagonal)) {
        std::swap(at.x, at.y);
        std::swap(size.x, size.y);
    }
    const Rect& source = draw.tile.source;
    const std::int64_t x = source.corner.x + (2 * std::int64_t{at.x} + 1) * source.size.x / size.x / 2;
    const std::int64_t y = source.corner.y + (2 * std::int64_t{at.y} + 1) * source.size.y / size.y / 2;
    if (x >= image.size.x || y >= image.size.y) return {0, 0, 0, 0};
    const Color color = image.pixels[static_cast<std::size_t>(y * image.size.x + x)];
    return {product(color.red, draw.tint.red), product(color.green, draw.tint.green),
            product(color.blue, draw.tint.blue), product(color.alpha, draw.tint.alpha)};
}

Bitmap paint(const Level& level, std::span<const Bitmap> images, Point size, Color background, bool decals) {
    Bitmap out{size, std::vector(static_cast<std::size_t>(size.x) * size.y, background)};
    const Point whole = pixel_size(level);
    const auto scaled = [&](Point pixel) {
        const auto along = [](std::int64_t value, std::int64_t to, std::int64_t from) {
            return static_cast<std::int32_t>(
                std::clamp<std::int64_t>(floor_div(value * to, from), -(1 << 28), 1 << 28));
        };
        return Point{along(pixel.x, size.x, whole.x), along(pixel.y, size.y, whole.y)};
    };
    // The work is bounded, because huge tiles on every cell could otherwise take hours.
    std::int64_t budget = 256 * std::ssize(out.pixels) + (1 << 24);
    each_tile_draw(level.visuals, {{{}, whole}, 32, 0, decals}, [&](const TileDraw& draw) {
        const Point low = scaled(draw.target.corner);
        const Point high = scaled(draw.target.corner + draw.target.size);
        const Bitmap* image = draw.tile.image ? &images[*draw.tile.image] : nullptr;
        for (int y = std::max(low.y, 0); y < std::min(high.y, size.y); ++y) {
            for (int x = std::max(low.x, 0); x < std::min(high.x, size.x); ++x, --budget) {
                blend(out.pixels[static_cast<std::size_t>(y) * size.x + x],
                      image && !image->pixels.empty() ? sample(draw, *image, Point{x, y} - low, high - low)
                                                      : draw.placeholder());
            }
        }
        return budget > 0;
    });
    return out;
}

}  // namespace

Point pixel_size(const Level& level) {
    return {level.map->size.x * level.visuals.tile_size.x, level.map->size.y * level.visuals.tile_size.y};
}

Bitmap render_tiles(const Level& level, std::span<const Bitmap> images) {
    return paint(level, images, pixel_size(level), {0, 0, 0, 0}, false);
}

// The preview is supersampled, because fine patterns would otherwise alias into noise.
Bitmap render_preview(const Level& level, std::span<const Bitmap> images, Point max_size) {
    constexpr int samples = 3;
    const Point cells = level.map->size;
    const Point size{std::clamp(max_size.y * cells.x / cells.y, 1, max_size.x),
                     std::clamp(max_size.x * cells.y / cells.x, 1, max_size.y)};
    const Bitmap large =
        paint(level, images, {size.x * samples, size.y * samples}, level.visuals.background, true);
    Bitmap small{size, {}};
    for (int pixel = 0; pixel < size.x * size.y; ++pixel) {
        const auto mean = [&](std::uint8_t Color::* part) {
            int sum = 0;
            for (int at = 0; at < samples * samples; ++at)
                sum += large.pixels[(pixel / size.x * samples + at / samples) * large.size.x +
                                    pixel % size.x * samples + at % samples].*
                       part;
            return static_cast<std::uint8_t>(sum / (samples * samples));
        };
        small.pixels.push_back({mean(&Color::red), mean(&Color::green), mean(&Color::blue)});
    }
    return small;
}

}  // namespace shrapnel::content
