// Helpers for points, rectangles, and grids that are stored row by row.
#pragma once

#include <algorithm>
#include <cmath>

#include "content/limits.hpp"
#include "engine/io/devices.hpp"

namespace shrapnel::content::tiled {

inline Point rounded(Vec2f point) {
    const auto whole = [](float value) {
        return static_cast<std::int32_t>(std::lround(std::clamp<float>(value, -max_offset, max_offset)));
    };
    return {whole(point.x), whole(point.y)};
}

constexpr Vec2f divided(Vec2f point, Point unit) {
    return {point.x / static_cast<float>(unit.x), point.y / static_cast<float>(unit.y)};
}

constexpr std::size_t cells_in(const Rect& area) {
    return static_cast<std::size_t>(area.size.x) * area.size.y;
}

// Returns the bounding box of two rectangles, ignoring an empty one.
constexpr Rect bounding_box(const Rect& a, const Rect& b) {
    if (cells_in(a) == 0 || cells_in(b) == 0) return cells_in(a) == 0 ? b : a;
    const Point low{std::min(a.corner.x, b.corner.x), std::min(a.corner.y, b.corner.y)};
    const Point high{std::max(a.corner.x + a.size.x, b.corner.x + b.size.x),
                     std::max(a.corner.y + a.size.y, b.corner.y + b.size.y)};
    return {low, high - low};
}

constexpr std::optional<std::size_t> index_in(const Rect& area, Point cell) {
    const Point at = cell - area.corner;
    if (std::min(at.x, at.y) < 0 || at.x >= area.size.x || at.y >= area.size.y) return std::nullopt;
    return static_cast<std::size_t>(at.y) * area.size.x + at.x;
}

// Copies a rectangle out of a grid that covers `whole`.
template <typename Grid>
Grid crop(const Grid& grid, const Rect& whole, const Rect& part) {
    Grid copy;
    copy.reserve(cells_in(part));
    const Point first = part.corner - whole.corner;
    for (std::ptrdiff_t y = first.y; y < first.y + part.size.y; ++y) {
        const auto row = grid.begin() + y * whole.size.x + first.x;
        copy.insert(copy.end(), row, row + part.size.x);
    }
    return copy;
}

}  // namespace shrapnel::content::tiled
