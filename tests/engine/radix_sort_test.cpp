#include "engine/state/radix_sort.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/math/rng.hpp"

namespace shrapnel {
namespace {

TEST(RadixSort, IsStableWhicheverBitsTheKeysDifferIn) {
    using Item = std::pair<std::uint64_t, int>;
    Rng rng{1};
    std::vector<Item> spare;
    for (int count = 0; count < 200; ++count) {
        const std::uint64_t varying =
            (std::uint64_t{0b10011} << count % 60) | (count % 3 == 0 ? rng.next() : 0);
        std::vector<Item> items(static_cast<std::size_t>(count));
        for (int index = 0; index < count; ++index) items[index] = {rng.next() | ~varying, index};
        std::vector<Item> expected = items;
        std::ranges::sort(expected);
        radix_sort(items, spare, [](const Item& item) { return item.first; });
        ASSERT_EQ(items, expected);
    }
}

}  // namespace
}  // namespace shrapnel
