#include "ui/world/tile_renderer.hpp"

#include <algorithm>

#include "ui/world/canvas.hpp"

namespace shrapnel::ui {
namespace {

using content::Cell;

constexpr Point game_cell{game::tile_pixels, game::tile_pixels};

// Scales a rectangle by its corners rather than its size, so that neighbours meet with no gap.
Rect scaled(const Rect& rect, Point to, Point from) {
    const auto corner = [&](Point place) {
        const auto along = [](std::int64_t value, std::int64_t times, std::int64_t over) {
            return static_cast<std::int32_t>(
                std::clamp<std::int64_t>(floor_div(value * times, over), -(1 << 29), 1 << 29));
        };
        return Point{along(place.x, to.x, from.x), along(place.y, to.y, from.y)};
    };
    return {corner(rect.corner), corner(rect.corner + rect.size) - corner(rect.corner)};
}

// A renderer flips and then turns, so Tiled's diagonal flip becomes a quarter turn and other flips.
Quad quad_of(const content::TileDraw& tile_draw, TextureId texture, Rect target) {
    const bool horizontal = tile_draw.cell.has(Cell::horizontal);
    const bool vertical = tile_draw.cell.has(Cell::vertical);
    const auto degrees = static_cast<float>(tile_draw.degrees);
    if (!tile_draw.cell.has(Cell::diagonal))
        return {texture, tile_draw.tile.source, target, tile_draw.tint, degrees, horizontal, vertical};
    const std::int32_t shift = (target.size.x - target.size.y) / 2;
    target = {target.corner + Point{shift, -shift}, {target.size.y, target.size.x}};
    return {texture, tile_draw.tile.source, target, tile_draw.tint, degrees + 90, vertical, !horizontal};
}

// Tracks which of the cells in view have had an image drawn on them.
class Coverage {
public:
    explicit Coverage(const Rect& view) : cells_{scaled(view, {1, 1}, game_cell)} {
        cells_.size = cells_.size + Point{1, 1};
        covered_.resize(static_cast<std::size_t>(cells_.size.x) * cells_.size.y);
    }

    // Returns false if `target` is out of view.
    bool add(const Rect& target, bool is_art) {
        const Rect cells = scaled({target.corner, target.size - Point{1, 1}}, {1, 1}, game_cell);
        const Point first = cells.corner - cells_.corner;
        bool in_view = false;
        for (int y = std::max(first.y, 0); y <= std::min(first.y + cells.size.y, cells_.size.y - 1); ++y) {
            for (int x = std::max(first.x, 0); x <= std::min(first.x + cells.size.x, cells_.size.x - 1);
                 ++x) {
                if (is_art) covered_[y * cells_.size.x + x] = true;
                in_view = true;
            }
        }
        return in_view;
    }

    // A wall must be seen, even if its image is missing.
    void draw_bare_walls(Canvas& canvas, const game::Map& map) const {
        for (int index = 0; index < std::ssize(covered_); ++index) {
            const Point cell = cells_.corner + Point{index % cells_.size.x, index / cells_.size.x};
            if (!covered_[index] && map.contains(cell) && map.solid(cell))
                canvas.fill(scaled({cell, {1, 1}}, game_cell, {1, 1}), Color::rgb(0x8a7f8f));
        }
    }

private:
    Rect cells_;
    std::vector<bool> covered_;
};

// Covers what is in view beyond the map's edge with dark plates, so that it does not look like a fault.
void draw_outside(Canvas& canvas, const game::Map& map) {
    constexpr int side = game::tile_pixels;
    const Rect cells = scaled(canvas.view(), {1, 1}, game_cell);
    const Point last = cells.corner + cells.size;
    for (Point cell = cells.corner; cell.y <= last.y; ++cell.y) {
        for (cell.x = cells.corner.x; cell.x <= last.x; ++cell.x) {
            if (map.contains(cell)) continue;
            const Point corner{cell.x * side, cell.y * side};
            canvas.fill({corner, {side, side}}, Color::rgb(0x17131f));
            canvas.fill({corner + Point{1, 1}, {side - 2, side - 2}},
                        Color::rgb((cell.x + cell.y) % 2 == 0 ? 0x221d2e : 0x1f1a2a));
            canvas.fill({corner + Point{1, 1}, {side - 2, 1}}, Color::rgb(0x2c2639));
        }
    }
}

}  // namespace

void TileRenderer::draw(Canvas& canvas, double seconds) const {
    const content::MapVisuals& visuals = level->visuals;
    const Rect view = canvas.view();
    draw_outside(canvas, *level->map);
    Coverage coverage{view};
    // A map must not be able to stall the window, so drawing stops after forty screens' worth of pixels.
    std::int64_t pixels_left = std::int64_t{40} * view.size.x * view.size.y;
    const content::Selection selection{scaled(view, visuals.tile_size, game_cell), overhang,
                                       static_cast<std::int64_t>(seconds * 1000)};
    each_tile_draw(visuals, selection, [&](const content::TileDraw& tile_draw) {
        constexpr std::int32_t largest = 8192;
        const Rect target = scaled(tile_draw.target, game_cell, visuals.tile_size);
        const TextureId texture = tile_draw.tile.image ? (*textures)[*tile_draw.tile.image] : TextureId::none;
        const bool turned = tile_draw.degrees != 0 || tile_draw.cell.has(Cell::diagonal);
        const std::int32_t longest = std::max(target.size.x, target.size.y);
        pixels_left -= 16;
        if (std::min(target.size.x, target.size.y) < 1 || (turned && longest > largest))
            return pixels_left > 0;
        if (!coverage.add(target, texture != TextureId::none) && tile_draw.degrees == 0)
            return pixels_left > 0;
        pixels_left -= std::max<std::int64_t>(
            std::int64_t{std::min(target.size.x, view.size.x)} * std::min(target.size.y, view.size.y), 256);
        canvas.add(texture == TextureId::none ? Quad{.target = target, .color = tile_draw.placeholder()}
                                              : quad_of(tile_draw, texture, target));
        return pixels_left > 0;
    });
    coverage.draw_bare_walls(canvas, *level->map);
}

}  // namespace shrapnel::ui
