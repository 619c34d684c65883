// A spatial hash grid, which finds the items near a position without visiting all of them.
#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

#include "engine/math/fixed.hpp"

namespace shrapnel::inline engine {

// An axis-aligned box in pixels. Both corners are inside it.
struct Box {
    Point low;
    Point high;

    static constexpr Box around(Point centre, Point reach) { return {centre - reach, centre + reach}; }
    static constexpr Box at(Point position) { return {position, position}; }

    constexpr Box grown(std::int32_t margin) const {
        return {low - Point{margin, margin}, high + Point{margin, margin}};
    }
    constexpr Box with(const Box& other) const {
        return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
                {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
    }
    constexpr Point nearest_to(Point position) const {
        return {std::clamp(position.x, low.x, high.x), std::clamp(position.y, low.y, high.y)};
    }
    constexpr bool contains(Point position) const { return nearest_to(position) == position; }
};

// Sorts items, which are numbered from 0, into square cells. Cell coordinates wrap around, so memory depends
// on the number of items and not on the size of the map. The price is that distant items can share a cell: a
// query returns candidates, and the caller makes the exact test.
class Grid {
public:
    // A cell is 2^cell_bits pixels across.
    explicit Grid(int cell_bits = 6) : cell_bits_{cell_bits} {}

    // After this, building from so many small items allocates nothing.
    void reserve(std::size_t count) {
        starts_.reserve(static_cast<std::size_t>(side_for(count)) * side_for(count) + 1);
        items_.reserve(4 * count);
    }

    // Rebuilds the grid from `box_of(item)` by a counting sort, in linear time. The items end up in one
    // array, ordered by cell, so a row of cells is one contiguous range. The arrays are reused between
    // builds.
    template <typename BoxOf>
    void build(std::size_t count, const BoxOf& box_of) {
        side_ = side_for(count);
        starts_.assign(static_cast<std::size_t>(side_) * side_ + 1, 0);
        const auto each_cell = [&](std::size_t item, const auto& visit) {
            each_run(box_of(item), [&](std::int32_t first, std::int32_t end) {
                for (std::int32_t cell = first; cell < end; ++cell) visit(cell);
            });
        };
        // Count each cell's items. The running sum then gives the end of each cell's range.
        for (std::size_t item = 0; item < count; ++item)
            each_cell(item, [&](std::int32_t cell) { ++starts_[cell]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        if (starts_.back() > items_.capacity()) items_.reserve(2 * std::size_t{starts_.back()} + 256);
        items_.resize(starts_.back());
        // Fill each range backward, which moves its entry in `starts_` from its end to its start.
        for (std::size_t item = count; item-- > 0;)
            each_cell(item,
                      [&](std::int32_t cell) { items_[--starts_[cell]] = static_cast<std::uint32_t>(item); });
    }

    void clear() {
        starts_.clear();
        items_.clear();
    }
    bool empty() const { return items_.empty(); }

    // Calls `visit(item)` for every item that touches `box`, and possibly for others. An item that covers
    // several cells may be visited several times; a point is visited once.
    template <typename Visit>
    void each(const Box& box, const Visit& visit) const {
        if (empty()) return;
        each_run(box, [&](std::int32_t first, std::int32_t end) {
            for (std::uint32_t at = starts_[first], stop = starts_[end]; at < stop; ++at) visit(items_[at]);
        });
    }

private:
    // A power of two that gives several cells per item.
    static std::int32_t side_for(std::size_t count) {
        constexpr int max_side_bits = 7;
        return 1 << std::min((static_cast<int>(std::bit_width(count)) + 3) / 2, max_side_bits);
    }

    // Calls `visit(first, end)` for each run of consecutive cells under the box. A row that wraps gives two
    // runs.
    template <typename Visit>
    void each_run(const Box& box, const Visit& visit) const {
        const Point first{box.low.x >> cell_bits_, box.low.y >> cell_bits_};
        const Point count{std::min((box.high.x >> cell_bits_) - first.x + 1, side_),
                          std::min((box.high.y >> cell_bits_) - first.y + 1, side_)};
        const std::int32_t left = first.x & (side_ - 1);
        for (std::int32_t y = first.y; y < first.y + count.y; ++y) {
            const std::int32_t row = (y & (side_ - 1)) * side_;
            visit(row + left, row + std::min(left + count.x, side_));
            if (left + count.x > side_) visit(row, row + left + count.x - side_);
        }
    }

    int cell_bits_;
    std::int32_t side_ = 1;
    // The items of cell n are those in `items_` from `starts_[n]` up to `starts_[n + 1]`.
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> items_;
};

// A bit set that sorts the results of grid queries and removes duplicates.
class Selection {
public:
    void reserve(std::size_t count) { words_.reserve((count + 63) / 64); }
    void set_size(std::size_t count) { words_.resize((count + 63) / 64); }
    void add(std::size_t item) { words_[item / 64] |= std::uint64_t{1} << item % 64; }

    // Calls `visit(item)` in ascending order, and empties the set.
    template <typename Visit>
    void take_each(const Visit& visit) {
        for (std::size_t word = 0; word < words_.size(); ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
                visit(64 * word + std::countr_zero(bits));
            words_[word] = 0;
        }
    }

private:
    std::vector<std::uint64_t> words_;
};

}  // namespace shrapnel::inline engine
