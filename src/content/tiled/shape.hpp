// The shapes of objects, and their rasterisation into wall cells.
#pragma once

#include "content/tiled/document.hpp"

namespace shrapnel::content::tiled {

struct Shape {
    std::vector<Vec2f> corners;
    bool closed = true;
};

Shape rectangle(Vec2f size);
Shape ellipse(Vec2f size);
// A rectangle whose two shorter sides are half circles.
Shape capsule(Vec2f size);
// Returns the outline of a polygon or polyline, relative to the object's position. Other objects have none.
std::optional<Shape> outline_of(const Element& object);
Vec2f rotated(Vec2f point, double degrees);

// All shapes of a map share one work budget, so loading time is bounded however many there are.
class Rasterizer {
public:
    // Returns the cells within `bounds` whose central half the shape overlaps. A line, or a shape that is too
    // thin or small for that rule, takes every cell that it touches. `shape` is measured in cells. The result
    // may contain duplicates.
    std::vector<Point> cells_under(const Shape& shape, const Rect& bounds, const Element& error_element);
    void spend(std::int64_t steps, const Element& error_element);

private:
    // Adds the cells whose centres are inside the shape, by a scanline fill.
    void fill(const Shape& shape, const Rect& bounds, const Element& error_element,
              std::vector<Point>& cells);
    // Adds the cells whose centres the segment passes within `half` of.
    void trace(Vec2f a, Vec2f b, float half, const Rect& bounds, const Element& error_element,
               std::vector<Point>& cells);

    std::int64_t steps_left_ = 40'000'000;
};

}  // namespace shrapnel::content::tiled
