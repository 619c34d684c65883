// How a demo stores positions, ids, ticks and angles. Each function both reads and writes.
#pragma once

#include "client/scene.hpp"
#include "game/terrain/map.hpp"
#include "protocol/limits.hpp"

namespace shrapnel::client::demo {

inline constexpr std::int64_t max_coordinate = 2 * std::int64_t{game::max_map_pixels};

void position_field(auto& stream, Vec2f& place) {
    stream.real(place.x, 8, -max_coordinate, max_coordinate);
    stream.real(place.y, 8, -max_coordinate, max_coordinate);
}

void id_field(auto& stream, game::ActorId& id) {
    stream.number(id, 0, UINT16_MAX);
}

void tick_field(auto& stream, Tick& tick) {
    stream.number(tick.count, -1024, 2 * protocol::last_tick.count);
}

void angle_field(auto& stream, Angle& angle) {
    stream.number(angle.raw, 0, Angle::turn - 1);
}

}  // namespace shrapnel::client::demo
