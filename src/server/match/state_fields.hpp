// Encodings for the types that a MatchState holds and no message does.
#pragma once

#include <utility>
#include <vector>

#include "engine/time.hpp"

namespace shrapnel::server {

// The time stays on the clock of the server that wrote it.
void time_field(auto& stream, Time& time) {
    const auto count = static_cast<std::uint64_t>(time.time_since_epoch().count());
    auto high = static_cast<std::uint32_t>(count >> 32);
    auto low = static_cast<std::uint32_t>(count);
    stream.whole(high);
    stream.whole(low);
    stream.store(time, Time{Duration{static_cast<std::int64_t>(std::uint64_t{high} << 32 | low)}});
}

// Codes a std::map or std::multimap as a list. Calls `fields(key, value)` for each entry.
template <typename Map>
void map_field(auto& stream, Map& map, std::size_t max_entries, const auto& fields) {
    std::vector<std::pair<typename Map::key_type, typename Map::mapped_type>> entries{map.begin(), map.end()};
    stream.list(entries, max_entries, [&](auto& entry) { fields(entry.first, entry.second); });
    if constexpr (std::decay_t<decltype(stream)>::fills) map = Map{entries.begin(), entries.end()};
}

}  // namespace shrapnel::server
