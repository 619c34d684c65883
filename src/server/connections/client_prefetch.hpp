// The state of a thousand clients does not fit the CPU's cache, and one load from memory takes as long as
// hundreds of instructions. So clients are served in batches, and the state of a whole batch is requested at
// once. Nothing here changes a result.
#pragma once

#include "server/connections/session.hpp"

namespace shrapnel::server {

inline constexpr std::size_t clients_per_batch = 16;

// How many parts of `part_size` it takes to hold `count` items.
constexpr std::size_t count_parts(std::size_t count, std::size_t part_size) {
    return (count + part_size - 1) / part_size;
}

// The last part may be shorter.
template <typename Item>
std::span<Item> part_of(std::span<Item> items, std::size_t part_size, std::size_t part) {
    const std::span<Item> rest = items.subspan(part * part_size);
    return rest.first(std::min(rest.size(), part_size));
}

void prefetch_for_receiving(std::span<Session* const> batch);
void prefetch_for_usercmds(std::span<Session* const> batch);
void prefetch_for_sending(std::span<Session* const> batch);

}  // namespace shrapnel::server
