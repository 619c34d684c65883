#include "engine/math/angle.hpp"

#include <array>

namespace shrapnel::inline engine {
namespace {

constexpr std::int32_t quarter = Angle::turn / 4;
constexpr std::int64_t unit = 1 << 16;

// A quarter wave from the Taylor series, worked in 2.30 fixed point and stored in 16.16.
constexpr auto sines = [] {
    constexpr std::int64_t half_pi = 1'686'629'713;
    std::array<std::int32_t, quarter + 1> table{};
    for (std::int32_t step = 0; step <= quarter; ++step) {
        const std::int64_t x = half_pi * step / quarter;
        std::int64_t sum = 0;
        std::int64_t term = x;
        for (std::int64_t power = 3; term != 0; power += 2) {
            sum += term;
            term = -(term * x / (1 << 30)) * x / (1 << 30) / (power * (power - 1));
        }
        table[step] = static_cast<std::int32_t>((sum + (1 << 13)) >> 14);
    }
    return table;
}();

std::int32_t sine(Angle angle) {
    const std::int32_t in_half = angle.raw % (2 * quarter);
    const std::int32_t size = sines[in_half <= quarter ? in_half : 2 * quarter - in_half];
    return angle.raw < 2 * quarter ? size : -size;
}

}  // namespace

Vec2 polar(Angle direction, Fixed length) {
    return {length.scaled(sine(direction + quarter), unit), length.scaled(sine(direction), unit)};
}

// An integer atan2. It bisects the sine table for the step in the first quadrant at which the cross product
// with the vector changes sign, and then mirrors that step into the vector's quadrant.
Angle angle_of(Vec2 vector) {
    const std::int64_t x = abs(vector.x).raw;
    const std::int64_t y = abs(vector.y).raw;
    const auto overshoot = [&](std::int32_t step) { return sines[step] * x - sines[quarter - step] * y; };
    std::int32_t low = 0;
    std::int32_t high = quarter;
    while (high - low > 1) {
        const std::int32_t middle = (low + high) / 2;
        if (overshoot(middle) < 0) {
            low = middle;
        } else {
            high = middle;
        }
    }
    std::int32_t steps = overshoot(high) < -overshoot(low) ? high : low;
    if (vector.x.raw < 0) steps = 2 * quarter - steps;
    return Angle::of(vector.y.raw < 0 ? -steps : steps);
}

}  // namespace shrapnel::inline engine
