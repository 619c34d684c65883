// How the game's small types go on the wire.
#pragma once

#include "game/components.hpp"
#include "protocol/limits.hpp"

namespace shrapnel::protocol {

// Counts a server's matches, so that stragglers from the last one are dropped.
using MatchId = std::uint8_t;

void actor_field(auto& stream, game::ActorId& id) {
    stream.small(id, 4, game::max_players - 1);
}

void tick_field(auto& stream, Tick& tick) {
    stream.ranged(tick.count, 0, last_tick.count);
}

void angle_field(auto& stream, Angle& angle) {
    stream.ranged(angle.raw, 0, Angle::turn - 1);
}

// Cheap while each coordinate is below 2^(order - 1).
void offset_field(auto& stream, Point& offset, int order) {
    constexpr std::int32_t limit = 1 << 17;
    stream.signed_small(offset.x, order, limit);
    stream.signed_small(offset.y, order, limit);
}

}  // namespace shrapnel::protocol
