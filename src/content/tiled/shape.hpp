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
    // `shape` is measured in cells. It takes those within `bounds` whose middle half it reaches into. A line,
    // or a shape too thin or small for that, takes all that it touches. Some may come twice.
    std::vector<Point> cells_under(const Shape& shape, const Rect& bounds, const Element& blame);
    void spend(std::int64_t steps, const Element& blame);

private:
    // Those whose centres are inside.
    void fill(const Shape& shape, const Rect& bounds, const Element& blame, std::vector<Point>& cells);
    // Those that the line passes within `half` of the centre of.
    void trace(Vec2f a, Vec2f b, float half, const Rect& bounds, const Element& blame,
               std::vector<Point>& cells);

    std::int64_t steps_left_ = 40'000'000;
};

}  // namespace shrapnel::content::tiled
