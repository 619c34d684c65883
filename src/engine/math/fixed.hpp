// Fixed-point lengths and vectors, which give the same bits on every compiler and CPU.
#pragma once

#include <compare>
#include <cstdint>

namespace shrapnel::inline engine {

// A length in 1/256ths of a pixel. Scaling rounds toward zero, so left and right behave alike.
struct Fixed {
    static constexpr std::int32_t one = 256;
    std::int32_t raw = 0;

    static constexpr Fixed pixels(std::int32_t count) { return {count * one}; }
    constexpr std::int32_t floor() const { return raw >> 8; }
    constexpr std::int32_t round() const { return (raw + one / 2) >> 8; }
    constexpr Fixed scaled(std::int64_t numerator, std::int64_t denominator) const {
        return {static_cast<std::int32_t>(raw * numerator / denominator)};
    }

    constexpr auto operator<=>(const Fixed&) const = default;
    constexpr Fixed operator+(Fixed other) const { return {raw + other.raw}; }
    constexpr Fixed operator-(Fixed other) const { return {raw - other.raw}; }
    constexpr Fixed operator-() const { return {-raw}; }
    constexpr Fixed operator*(std::int32_t factor) const { return {raw * factor}; }
};

constexpr Fixed operator""_px(unsigned long long count) {
    return Fixed::pixels(static_cast<std::int32_t>(count));
}

constexpr Fixed abs(Fixed value) {
    return value.raw < 0 ? -value : value;
}

// A position in whole pixels or tiles. Throughout the game, x grows to the right and y downward.
struct Point {
    std::int32_t x = 0;
    std::int32_t y = 0;

    constexpr bool operator==(const Point&) const = default;
    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
};

struct Vec2 {
    Fixed x;
    Fixed y;

    static constexpr Vec2 pixels(Point point) { return {Fixed::pixels(point.x), Fixed::pixels(point.y)}; }
    constexpr Point round() const { return {x.round(), y.round()}; }
    constexpr Vec2 scaled(std::int64_t numerator, std::int64_t denominator) const {
        return {x.scaled(numerator, denominator), y.scaled(numerator, denominator)};
    }

    constexpr bool operator==(const Vec2&) const = default;
    constexpr Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    constexpr Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    constexpr Vec2 operator*(std::int32_t factor) const { return {x * factor, y * factor}; }
};

// Products are in raw units squared.
constexpr std::int64_t dot(Vec2 a, Vec2 b) {
    return std::int64_t{a.x.raw} * b.x.raw + std::int64_t{a.y.raw} * b.y.raw;
}

constexpr std::int64_t cross(Vec2 a, Vec2 b) {
    return std::int64_t{a.x.raw} * b.y.raw - std::int64_t{a.y.raw} * b.x.raw;
}

constexpr bool within(Vec2 offset, Fixed distance) {
    return dot(offset, offset) <= std::int64_t{distance.raw} * distance.raw;
}

// The square root, rounded down.
std::int64_t isqrt(std::int64_t value);
Fixed length(Vec2 vector);
// Returns `from` moved straight toward `to` by at most `step`.
Vec2 approach(Vec2 from, Vec2 to, Fixed step);

}  // namespace shrapnel::inline engine
