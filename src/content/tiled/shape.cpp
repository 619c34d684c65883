#include "content/tiled/shape.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

#include "content/limits.hpp"

namespace shrapnel::content::tiled {
namespace {

constexpr std::size_t max_corners = 4096;

Shape polygon(const Element& element, bool closed) {
    Shape shape{{}, closed};
    const auto add = [&](double x, double y) {
        if (shape.corners.size() == max_corners) element.refuse("it has more than {} points", max_corners);
        shape.corners.push_back({static_cast<float>(x), static_cast<float>(y)});
    };
    element.each("vertex", [&](const Element& vertex) { add(vertex.real("x"), vertex.real("y")); });
    std::string_view rest = element.text("points");
    const auto next = [&] {
        rest.remove_prefix(std::min(rest.find_first_not_of(", "), rest.size()));
        double value = 0;
        const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
        if (error != std::errc{} || std::isnan(value) || std::abs(value) > max_offset)
            element.refuse("its points are not pairs of numbers");
        rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
        return value;
    };
    while (rest.find_first_not_of(' ') != std::string_view::npos) {
        const double x = next();
        add(x, next());
    }
    return shape;
}

// Whether the line from `a` to `b` enters the square that reaches `half` from the origin.
bool crosses(Vec2f a, Vec2f b, float half) {
    if (std::min(a.x, b.x) >= half || std::max(a.x, b.x) <= -half || std::min(a.y, b.y) >= half ||
        std::max(a.y, b.y) <= -half)
        return false;
    const Vec2f way = b - a;
    return std::abs(a.x * way.y - a.y * way.x) <= half * (std::abs(way.x) + std::abs(way.y));
}

bool reaches(const Shape& shape, Point cell, float half) {
    const Vec2f centre = Vec2f::of(cell) + Vec2f{0.5F, 0.5F};
    bool inside = false;
    Vec2f a = (shape.closed ? shape.corners.back() : shape.corners.front()) - centre;
    for (const Vec2f corner : shape.corners) {
        const Vec2f b = corner - centre;
        if (crosses(a, b, half)) return true;
        if ((a.y > 0) != (b.y > 0) && a.x - a.y * (b.x - a.x) / (b.y - a.y) > 0) inside = !inside;
        a = b;
    }
    return inside && shape.closed;
}

}  // namespace

Shape rectangle(Vec2f size) {
    return {{{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

std::optional<Shape> outline_of(const Element& object) {
    if (const Element element = object.child("polygon")) return polygon(element, true);
    if (const Element element = object.child("polyline")) return polygon(element, false);
    if (!object.child("ellipse")) return std::nullopt;
    Shape shape;
    for (int degrees = 0; degrees < 360; degrees += 30)
        shape.corners.push_back(Vec2f{0.5F, 0.5F} + turned({0.5F, 0}, degrees));
    return shape;
}

Vec2f turned(Vec2f point, double degrees) {
    if (degrees == 0) return point;
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    return {static_cast<float>(point.x * cosine - point.y * sine),
            static_cast<float>(point.x * sine + point.y * cosine)};
}

void Rasterizer::spend(std::int64_t steps, const Element& blame) {
    steps_left_ -= steps;
    if (steps_left_ < 0)
        blame.refuse("the map's solid shapes are too many or too large; draw such walls as tiles");
}

std::vector<Point> Rasterizer::cells_under(const Shape& shape, const Rect& bounds, const Element& blame) {
    if (shape.corners.empty()) return {};
    const auto span = [&](float Vec2f::* axis, std::int32_t first, std::int32_t count) {
        const auto [low, high] = std::ranges::minmax(shape.corners, {}, axis);
        const auto within = [&](float value) {
            return static_cast<std::int32_t>(std::clamp<double>(value, first, first + count));
        };
        return std::pair{within(std::floor(low.*axis)), within(std::floor(high.*axis) + 1)};
    };
    const auto [left, right] = span(&Vec2f::x, bounds.corner.x, bounds.size.x);
    const auto [top, bottom] = span(&Vec2f::y, bounds.corner.y, bounds.size.y);
    std::vector<Point> cells;
    // The last is for a line that runs right along the grid.
    for (const float half : {0.25F, 0.49F, 0.51F}) {
        spend((std::int64_t{right - left} * (bottom - top) + 1) * std::ssize(shape.corners), blame);
        for (Point cell{left, top}; cell.y < bottom; ++cell.y) {
            for (cell.x = left; cell.x < right; ++cell.x) {
                if (reaches(shape, cell, half)) cells.push_back(cell);
            }
        }
        if (!cells.empty()) break;
    }
    return cells;
}

}  // namespace shrapnel::content::tiled
