#include "content/tiled/shape.hpp"

#include <fast_float/fast_float.h>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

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
        const auto [end, error] = fast_float::from_chars(rest.data(), rest.data() + rest.size(), value);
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

// Whether the segment from `a` to `b` enters the square that extends `half` from the origin each way.
bool crosses(Vec2f a, Vec2f b, float half) {
    if (std::min(a.x, b.x) >= half || std::max(a.x, b.x) <= -half || std::min(a.y, b.y) >= half ||
        std::max(a.y, b.y) <= -half)
        return false;
    const Vec2f direction = b - a;
    return std::abs(a.x * direction.y - a.y * direction.x) <=
           half * (std::abs(direction.x) + std::abs(direction.y));
}

// Returns the integers in [low, high] that are also in [first, first + count), as a half-open range.
std::pair<std::int32_t, std::int32_t> clipped(double low, double high, std::int32_t first,
                                              std::int32_t count) {
    const auto within = [&](double value) {
        return static_cast<std::int32_t>(std::clamp<double>(value, first, first + count));
    };
    return {within(std::ceil(low)), within(std::floor(high) + 1)};
}

// A long, thin shape could pass between the centres of cells and leave gaps in a wall.
bool is_long_and_thin(const Shape& shape) {
    double twice_area = 0;
    double perimeter = 0;
    Vec2f a = shape.corners.back();
    for (const Vec2f b : shape.corners) {
        twice_area += double{a.x} * b.y - double{a.y} * b.x;
        perimeter += std::hypot(b.x - a.x, b.y - a.y);
        a = b;
    }
    return perimeter > 4.5 && std::abs(twice_area) < perimeter / 2;
}

// Returns x at height `y` on a segment that is not horizontal, clamped to the segment's ends.
double x_at(Vec2f a, Vec2f b, double y) {
    return a.x + (b.x - a.x) * std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0);
}

}  // namespace

Shape rectangle(Vec2f size) {
    return {{{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

std::optional<Shape> outline_of(const Element& object) {
    if (const Element element = object.child("polygon")) return polygon(element, true);
    if (const Element element = object.child("polyline")) return polygon(element, false);
    return std::nullopt;
}

Shape ellipse(Vec2f size) {
    Shape shape;
    for (int degrees = 0; degrees < 360; degrees += 30) {
        const Vec2f unit = Vec2f{0.5F, 0.5F} + rotated({0.5F, 0}, degrees);
        shape.corners.push_back({unit.x * size.x, unit.y * size.y});
    }
    return shape;
}

Shape capsule(Vec2f size) {
    const float radius = std::min(std::abs(size.x), std::abs(size.y)) / 2;
    const bool wide = std::abs(size.x) >= std::abs(size.y);
    // From the middle to the centre of the right or the lower half circle.
    const Vec2f to_end{std::abs(size.x) / 2 - radius, std::abs(size.y) / 2 - radius};
    Shape shape;
    for (const float end : {1.0F, -1.0F}) {
        for (int degrees = -90; degrees <= 90; degrees += 15)
            shape.corners.push_back(size * 0.5F +
                                    (to_end + rotated({radius, 0}, degrees + (wide ? 0 : 90))) * end);
    }
    return shape;
}

Vec2f rotated(Vec2f point, double degrees) {
    if (degrees == 0) return point;
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    return {static_cast<float>(point.x * cosine - point.y * sine),
            static_cast<float>(point.x * sine + point.y * cosine)};
}

void Rasterizer::spend(std::int64_t steps, const Element& error_element) {
    steps_left_ -= steps;
    if (steps_left_ < 0)
        error_element.refuse("the map's solid shapes are too many or too large; draw such walls as tiles");
}

void Rasterizer::fill(const Shape& shape, const Rect& bounds, const Element& error_element,
                      std::vector<Point>& cells) {
    const auto [highest, lowest] = std::ranges::minmax(shape.corners, {}, &Vec2f::y);
    const auto [top, bottom] = clipped(highest.y - 0.5, lowest.y - 0.5, bounds.corner.y, bounds.size.y);
    std::vector<double> crossings;
    for (std::int32_t y = top; y < bottom; ++y) {
        crossings.clear();
        Vec2f a = shape.corners.back();
        for (const Vec2f b : shape.corners) {
            if ((a.y > y + 0.5) != (b.y > y + 0.5)) crossings.push_back(x_at(a, b, y + 0.5));
            a = b;
        }
        spend(std::ssize(shape.corners) + 4 * std::ssize(crossings), error_element);
        std::ranges::sort(crossings);
        for (std::size_t at = 0; at + 1 < crossings.size(); at += 2) {
            const auto [left, right] =
                clipped(crossings[at] - 0.5, crossings[at + 1] - 0.5, bounds.corner.x, bounds.size.x);
            spend(std::max(right - left, 0), error_element);
            for (std::int32_t x = left; x < right; ++x) cells.push_back({x, y});
        }
    }
}

void Rasterizer::trace(Vec2f a, Vec2f b, float half, const Rect& bounds, const Element& error_element,
                       std::vector<Point>& cells) {
    const auto [top, bottom] =
        clipped(std::min(a.y, b.y) - 1.1, std::max(a.y, b.y) + 0.1, bounds.corner.y, bounds.size.y);
    spend(4, error_element);
    for (std::int32_t y = top; y < bottom; ++y) {
        const double one = a.y == b.y ? a.x : x_at(a, b, y - 0.1);
        const double other = a.y == b.y ? b.x : x_at(a, b, y + 1.1);
        const auto [left, right] =
            clipped(std::min(one, other) - 1.1, std::max(one, other) + 0.1, bounds.corner.x, bounds.size.x);
        spend(std::int64_t{4} * (1 + right - left), error_element);
        for (std::int32_t x = left; x < right; ++x) {
            const Vec2f centre = Vec2f::of(Point{x, y}) + Vec2f{0.5F, 0.5F};
            if (crosses(a - centre, b - centre, half)) cells.push_back({x, y});
        }
    }
}

std::vector<Point> Rasterizer::cells_under(const Shape& shape, const Rect& bounds,
                                           const Element& error_element) {
    std::vector<Point> cells;
    if (shape.corners.empty()) return cells;
    if (shape.closed) fill(shape, bounds, error_element, cells);
    const auto outline = [&](float half, Vec2f nudge) {
        Vec2f a = shape.closed ? shape.corners.back() : shape.corners.front();
        for (const Vec2f b : shape.corners) {
            trace(a + nudge, b + nudge, half, bounds, error_element, cells);
            a = b;
        }
    };
    // Half the side of the square around a cell's centre that the outline must enter.
    constexpr float central_half = 0.25F;
    constexpr float almost_whole_cell = 0.49F;
    constexpr float whole_cell = 0.5F;
    if (shape.closed && !is_long_and_thin(shape)) outline(central_half, {});
    if (shape.closed && (cells.empty() || is_long_and_thin(shape))) outline(almost_whole_cell, {});
    // A line that lies exactly on a grid line touches no cell. Nudge it to one side, or at the map's edge to
    // the other.
    if (cells.empty()) outline(whole_cell, {0.01F, 0.02F});
    if (cells.empty()) outline(whole_cell, {-0.01F, -0.02F});
    return cells;
}

}  // namespace shrapnel::content::tiled
