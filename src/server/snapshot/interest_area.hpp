// The area around a viewer, and a fast way to measure many things against it.
#pragma once

#include <span>

#include "engine/state/grid.hpp"
#include "protocol/limits.hpp"

namespace shrapnel::server {

// The part of the box around `centre` that also lies within a circle.
struct InterestArea {
    // A circle this large contains the whole box.
    static constexpr std::int32_t max_radius_squared = 1 << 20;
    // The squared distance that is given for whatever lies outside the box.
    static constexpr std::int32_t outside = 2 * max_radius_squared;

    Point centre;
    std::int32_t radius_squared = max_radius_squared;

    bool narrowed() const { return radius_squared < max_radius_squared; }
    std::int32_t distance_squared(Point position) const {
        if (!protocol::in_interest_box(centre, position)) return outside;
        const Point offset = position - centre;
        return offset.x * offset.x + offset.y * offset.y;
    }
    bool contains(Point position) const { return distance_squared(position) <= radius_squared; }
};

// Boxes, laid out so that one vector instruction works on four of them. The coordinates are floats, because
// every x86-64 can multiply those four at a time. They are whole numbers below 2^24, so nothing is rounded.
class BoxList {
public:
    explicit BoxList(std::size_t capacity) { blocks_.reserve(capacity / lanes); }

    void clear() {
        blocks_.clear();
        size_ = 0;
    }
    void add(const Box& box) {
        const std::size_t lane = size_++ % lanes;
        Block& block = lane == 0 ? blocks_.emplace_back() : blocks_.back();
        block.low_x[lane] = static_cast<float>(box.low.x);
        block.low_y[lane] = static_cast<float>(box.low.y);
        block.high_x[lane] = static_cast<float>(box.high.x);
        block.high_y[lane] = static_cast<float>(box.high.y);
    }

    // Returns InterestArea::distance_squared from `centre` to the nearest point of each box. The result lies
    // in `storage`.
    std::span<std::int32_t> measure(Point centre, std::vector<std::int32_t>& storage) const;

private:
    static constexpr std::size_t lanes = 4;
    using Floats [[gnu::vector_size(lanes * sizeof(float))]] = float;
    using Integers [[gnu::vector_size(lanes * sizeof(std::int32_t))]] = std::int32_t;

    struct Block {
        Floats low_x{};
        Floats low_y{};
        Floats high_x{};
        Floats high_y{};
    };

    std::vector<Block> blocks_;
    std::size_t size_ = 0;
};

// Returns the numbers from 0 up to `count` for which `wanted(number)` holds. The result lies in `storage`.
// The CPU could not predict a branch on the answers, so there is none, and `wanted` should have none either.
std::span<const std::uint32_t> filter_indexes(std::size_t count, std::vector<std::uint32_t>& storage,
                                              const auto& wanted) {
    if (storage.size() < count) storage.resize(2 * count);
    std::uint32_t* const kept = storage.data();
    std::size_t kept_count = 0;
    for (std::uint32_t index = 0; index < count; ++index) {
        kept[kept_count] = index;
        kept_count += static_cast<std::size_t>(wanted(index));
    }
    return {kept, kept_count};
}

}  // namespace shrapnel::server
