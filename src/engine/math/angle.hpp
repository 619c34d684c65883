// Directions, and integer trigonometry on them.
#pragma once

#include <cstdint>

#include "engine/math/fixed.hpp"

namespace shrapnel::inline engine {

// A direction in steps of 1/4,096 of a turn, clockwise from the right. One step is less than a pixel at the
// edge of the widest view.
struct Angle {
    static constexpr std::int32_t turn = 4096;
    std::uint16_t raw = 0;

    static constexpr Angle of(std::int32_t steps) { return {static_cast<std::uint16_t>(steps & (turn - 1))}; }

    constexpr bool operator==(const Angle&) const = default;
    constexpr Angle operator+(std::int32_t steps) const { return of(raw + steps); }
    // Returns the shortest signed turn from `other` to this angle, in steps.
    constexpr std::int32_t operator-(Angle other) const {
        return of(raw - other.raw + turn / 2).raw - turn / 2;
    }
};

Vec2 polar(Angle direction, Fixed length);
// Returns the nearest Angle to the vector's direction. The zero vector points right.
Angle angle_of(Vec2 vector);

}  // namespace shrapnel::inline engine
