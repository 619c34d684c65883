#include "engine/math/fixed.hpp"

#include <algorithm>
#include <cmath>

namespace shrapnel::inline engine {

// Floating point only makes the first guess. Integer arithmetic corrects it, so the result is the same on
// every platform.
std::int64_t isqrt(std::int64_t value) {
    if (value <= 0) return 0;
    const auto square = static_cast<std::uint64_t>(value);
    auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(value)));
    while (root * root > square) --root;
    while ((root + 1) * (root + 1) <= square) ++root;
    return static_cast<std::int64_t>(root);
}

Fixed length(Vec2 vector) {
    return {static_cast<std::int32_t>(isqrt(dot(vector, vector)))};
}

Vec2 approach(Vec2 from, Vec2 to, Fixed step) {
    const Vec2 gap = to - from;
    return within(gap, step) ? to : from + gap.scaled(step.raw, std::max(length(gap).raw, 1));
}

}  // namespace shrapnel::inline engine
