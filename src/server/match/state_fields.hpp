// Encodings for the types that a MatchState holds and no message does.
#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "engine/time.hpp"
#include "net/crypto/primitives.hpp"

namespace shrapnel::server {

// A stored time is at most this far from its clock's zero, which is 36 years. So sums of a few never
// overflow.
inline constexpr Duration max_stored_time{std::int64_t{1} << 60};

// The time stays on the clock of the server that wrote it.
void time_field(auto& stream, Time& time) {
    constexpr std::int64_t max_high = max_stored_time.count() >> 32;
    std::int64_t high = time.time_since_epoch().count() >> 32;
    auto low = static_cast<std::uint32_t>(time.time_since_epoch().count());
    stream.ranged(high, -max_high, max_high);
    stream.whole(low);
    stream.store(time, Time{Duration{high * (std::int64_t{1} << 32) + low}});
}

// Moves a stored time onto a clock that is `ahead` of the one that it was read from.
inline void move_to_clock(Time& time, Duration ahead) {
    time = std::clamp(time + ahead, Time{-max_stored_time}, Time{max_stored_time});
}

// Codes a std::map or std::multimap as a list. Calls `fields(key, value)` for each entry.
template <typename Map>
void map_field(auto& stream, Map& map, std::size_t max_entries, const auto& fields) {
    std::vector<std::pair<typename Map::key_type, typename Map::mapped_type>> entries{map.begin(), map.end()};
    stream.list(entries, max_entries, [&](auto& entry) { fields(entry.first, entry.second); });
    if constexpr (std::decay_t<decltype(stream)>::fills) map = Map{entries.begin(), entries.end()};
}

// Beyond the limit, the entries with the highest keys are left out.
void times_by_key_field(auto& stream, std::map<net::Key, Time>& times) {
    constexpr std::size_t max_entries = 1024;
    std::map<net::Key, Time> kept{
        times.begin(),
        std::next(times.begin(), static_cast<std::ptrdiff_t>(std::min(times.size(), max_entries)))};
    map_field(stream, kept, max_entries, [&](net::Key& key, Time& time) {
        stream.bytes(key);
        time_field(stream, time);
    });
    stream.store(times, kept);
}

}  // namespace shrapnel::server
