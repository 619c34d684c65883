// The shapes of objects, and which cells they make walls of.
#pragma once

#include "content/tiled/document.hpp"

namespace shrapnel::content::tiled {

struct Shape {
    std::vector<Vec2f> corners;
    bool closed = true;
};

Shape rectangle(Vec2f size);
// Nothing for a plain rectangle; else its outline from the object's x and y. An ellipse is one pixel across.
std::optional<Shape> outline_of(const Element& object);
Vec2f turned(Vec2f point, double degrees);

// Counts the work, so that no map takes long to load however many shapes it has.
class Rasterizer {
public:
    // `shape` is measured in cells. It takes those within `bounds` whose middle half it reaches into or, if
    // it is too thin or small for any, all that it touches.
    std::vector<Point> cells_under(const Shape& shape, const Rect& bounds, const Element& blame);
    void spend(std::int64_t steps, const Element& blame);

private:
    std::int64_t steps_left_ = 40'000'000;
};

}  // namespace shrapnel::content::tiled
