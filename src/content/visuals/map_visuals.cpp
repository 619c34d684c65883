#include "content/visuals/map_visuals.hpp"

#include <algorithm>

#include "engine/time.hpp"

namespace shrapnel::content {
namespace {

using Visit = std::function<bool(const TileDraw&)>;

const Tile& current_frame(const MapVisuals& visuals, Cell cell, std::int64_t ms) {
    const Tile& tile = visuals.tiles[cell.tile()];
    std::int64_t length = 0;
    for (const Frame& frame : tile.frames) length += frame.ms;
    if (length == 0) return tile;
    ms %= length;
    for (const Frame& frame : tile.frames) {
        ms -= frame.ms;
        if (ms < 0) return visuals.tiles[frame.tile];
    }
    return tile;
}

bool each_cell(const MapVisuals& visuals, const Layer& layer, const Selection& selection,
               const Visit& visit) {
    const Point side = visuals.tile_size;
    const auto cell_at = [&](Point pixel, std::int32_t more) {
        return Point{static_cast<std::int32_t>(floor_div(pixel.x - layer.offset.x, side.x)) + more,
                     static_cast<std::int32_t>(floor_div(pixel.y - layer.offset.y, side.y)) + more} -
               layer.area.corner;
    };
    const Point near = cell_at(selection.pixels.corner, -selection.overhang);
    const Point far = cell_at(selection.pixels.corner + selection.pixels.size, selection.overhang);
    const Point first{std::max(near.x, 0), std::max(near.y, 0)};
    const Point last{std::min(far.x, layer.area.size.x - 1), std::min(far.y, layer.area.size.y - 1)};
    for (Point step; step.y <= last.y - first.y; ++step.y) {
        for (step.x = 0; step.x <= last.x - first.x; ++step.x) {
            const Point at{visuals.from_the_right ? last.x - step.x : first.x + step.x,
                           visuals.from_below ? last.y - step.y : first.y + step.y};
            const Cell cell = layer.cells[static_cast<std::size_t>(at.y) * layer.area.size.x + at.x];
            if (cell.empty()) continue;
            const Tile& tile = current_frame(visuals, cell, selection.ms);
            const Point size = cell.has(Cell::diagonal) ? Point{tile.size.y, tile.size.x} : tile.size;
            const Point place = at + layer.area.corner;
            const Point corner{place.x * side.x, (place.y + 1) * side.y - size.y};
            if (!visit({tile, cell, {corner + tile.offset + layer.offset, size}, layer.tint})) return false;
        }
    }
    return true;
}

}  // namespace

Color TileDraw::placeholder() const {
    const std::uint32_t mixed = (cell.tile() + 1) * 0x9e3779b1U;
    return Color::rgb(0x34303c + (mixed >> 8 & 0x1f1f1f), tint.alpha);
}

std::int32_t MapVisuals::overhang() const {
    std::int32_t cells = 0;
    const std::int32_t side = std::min(tile_size.x, tile_size.y);
    for (const Tile& tile : tiles) {
        const std::int32_t reach =
            std::max(tile.size.x, tile.size.y) + std::max(std::abs(tile.offset.x), std::abs(tile.offset.y));
        cells = std::max(cells, (reach - 1) / side);
    }
    return std::min(cells, 32);
}

void each_tile_draw(const MapVisuals& visuals, const Selection& selection, const Visit& visit) {
    for (const Layer& layer : visuals.layers) {
        if (!each_cell(visuals, layer, selection, visit)) return;
        if (!selection.decals) continue;
        for (const Decal& decal : layer.decals) {
            const Rect target{decal.target.corner + layer.offset, decal.target.size};
            if (!visit({current_frame(visuals, decal.cell, selection.ms), decal.cell, target, layer.tint,
                        decal.degrees}))
                return;
        }
    }
}

}  // namespace shrapnel::content
