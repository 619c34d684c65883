// A stable sort by an unsigned key, in linear time. It has no branch that depends on the keys, so from a few
// dozen items on it is several times as fast as std::sort.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace shrapnel::inline engine {

// It makes one counting sort for each digit in which the keys differ, the lowest first. `spare` is only
// reused memory.
template <typename Item, typename KeyOf>
void radix_sort(std::vector<Item>& items, std::vector<Item>& spare, const KeyOf& key_of) {
    constexpr std::uint64_t digit_mask = 127;
    std::uint64_t differing_bits = 0;
    for (const Item& item : items) differing_bits |= key_of(item) ^ key_of(items.front());
    spare.reserve(items.capacity());
    spare.resize(items.size());

    while (differing_bits != 0) {
        const int shift = std::countr_zero(differing_bits);
        differing_bits &= ~(digit_mask << shift);
        std::array<std::uint32_t, digit_mask + 1> places{};
        for (const Item& item : items) ++places[key_of(item) >> shift & digit_mask];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const Item& item : items) spare[places[key_of(item) >> shift & digit_mask]++] = item;
        items.swap(spare);
    }
}

}  // namespace shrapnel::inline engine
