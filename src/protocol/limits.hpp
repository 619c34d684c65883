// The numbers that both ends of the wire must agree on.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/math/fixed.hpp"
#include "engine/time.hpp"
#include "game/view_limits.hpp"

namespace shrapnel::protocol {

// The newest protocol version, and the oldest that is still spoken. A new reliable message needs no new
// version, because from version 3 on a receiver skips those that it does not know.
inline constexpr std::uint16_t version = 3;
inline constexpr std::uint16_t oldest_version = 2;

inline constexpr std::size_t max_name_characters = 16;
inline constexpr std::size_t max_name_bytes = 63;
inline constexpr std::size_t max_title_characters = 48;  // A title is the name of a server or a map.
inline constexpr std::size_t max_title_bytes = 127;
inline constexpr std::size_t max_chat_characters = 200;
inline constexpr std::size_t max_chat_bytes = 800;
inline constexpr std::size_t max_password_bytes = 128;
inline constexpr std::size_t max_map_bytes = 32 << 20;
inline constexpr int colors = 12;
inline constexpr int min_rate = 1000;  // Bytes a second.
inline constexpr int max_rate = 24'000;
inline constexpr Tick last_tick{(std::int64_t{1} << 36) - 1};  // A server reaches this tick after 36 years.

using game::interest_reach;

// Whether `place` is in the box around a player at `viewer`, outside of which no actor is sent to them.
constexpr bool in_interest_box(Point viewer, Point place) {
    const Point offset = place - viewer;
    return std::max(offset.x, -offset.x) <= interest_reach.x &&
           std::max(offset.y, -offset.y) <= interest_reach.y;
}

inline constexpr Duration max_interpolation_delay = 190ms;

// How far behind the arriving snapshots a client draws the other actors. The delay is one frame, so that
// there are two snapshots to blend, plus time for a late snapshot, plus on a lossy link up to one more frame
// to bridge a missing one.
constexpr Duration interpolation_delay(Duration deviation, double loss) {
    const auto for_loss = std::chrono::duration_cast<Duration>(frame_duration * std::min(loss / 0.03, 1.0));
    return std::min<Duration>(frame_duration + 5ms + deviation * 5 / 2 + for_loss, max_interpolation_delay);
}

}  // namespace shrapnel::protocol
