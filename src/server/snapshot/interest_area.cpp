#include "server/snapshot/interest_area.hpp"

#include <cstring>

namespace shrapnel::server {

std::span<std::int32_t> BoxList::measure(Point centre, std::vector<std::int32_t>& storage) const {
    const auto in_all_lanes = [](std::int32_t number) { return Floats{} + static_cast<float>(number); };
    const auto larger = [](Floats one, Floats other) { return one > other ? one : other; };
    const Floats x = in_all_lanes(centre.x);
    const Floats y = in_all_lanes(centre.y);

    if (storage.size() < blocks_.size() * lanes) storage.resize(blocks_.capacity() * lanes);
    std::int32_t* next = storage.data();
    for (const Block& block : blocks_) {
        const Floats across = larger(larger(block.low_x - x, x - block.high_x), Floats{});
        const Floats down = larger(larger(block.low_y - y, y - block.high_y), Floats{});
        const Integers in_box = (across <= in_all_lanes(protocol::interest_reach.x)) &
                                (down <= in_all_lanes(protocol::interest_reach.y));
        const Floats squared = in_box ? across * across + down * down : in_all_lanes(InterestArea::outside);
        const Integers whole = __builtin_convertvector(squared, Integers);
        std::memcpy(next, &whole, sizeof whole);
        next += lanes;
    }
    return std::span{storage}.first(size_);
}

}  // namespace shrapnel::server
