#include "engine/math/fixed.hpp"

#include <algorithm>
#include <bit>

namespace shrapnel::inline engine {

// Newton's method, which falls steadily onto the answer from any start above it.
std::int64_t isqrt(std::int64_t value) {
    if (value <= 0) return 0;
    std::int64_t root = std::int64_t{1} << ((std::bit_width(static_cast<std::uint64_t>(value)) + 1) / 2);
    for (std::int64_t next = (root + value / root) / 2; next < root; next = (root + value / root) / 2) {
        root = next;
    }
    return root;
}

Fixed length(Vec2 vector) {
    return {static_cast<std::int32_t>(isqrt(dot(vector, vector)))};
}

Vec2 approach(Vec2 from, Vec2 to, Fixed step) {
    const Vec2 gap = to - from;
    return within(gap, step) ? to : from + gap.scaled(step.raw, std::max(length(gap).raw, 1));
}

}  // namespace shrapnel::inline engine
