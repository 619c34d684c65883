// The wire encodings of the game's small types.
#pragma once

#include "engine/bytes.hpp"
#include "game/components.hpp"
#include "game/tuning.hpp"
#include "protocol/limits.hpp"

namespace shrapnel::protocol {

// Numbers a server's matches, so that late packets from the previous match are dropped.
using MatchId = std::uint8_t;

// Every payload begins with its MatchId. The match's netcode model determines how the rest is read.
// A single byte is a late message from before a change of host, and belongs to no match.
inline bool is_of_match(ByteView payload, MatchId match) {
    return payload.size() > 1 && payload[0] == match;
}

void player_field(auto& stream, game::ActorId& id) {
    stream.small(id, 4, game::max_players - 1);
}

void actor_field(auto& stream, game::ActorId& id) {
    bool player = is_player(id);
    stream.flag(player);
    if (player) {
        player_field(stream, id);
    } else {
        stream.ranged(id, game::max_players, game::max_actors - 1);
    }
}

void team_field(auto& stream, game::Team& team) {
    stream.choice(team, game::Team::horde);
}

void weapon_field(auto& stream, game::Weapon& weapon) {
    stream.choice(weapon, game::all_weapons.back());
}

void carried_weapon_field(auto& stream, game::Weapon& weapon) {
    auto position = std::ranges::find(game::carried_weapons, weapon) - game::carried_weapons.begin();
    stream.ranged(position, 0, game::carried_weapons.size() - 1);
    stream.store(weapon, game::carried_weapons[position]);
}

void tick_field(auto& stream, Tick& tick) {
    stream.ranged(tick.count, 0, last_tick.count);
}

void angle_field(auto& stream, Angle& angle) {
    stream.ranged(angle.raw, 0, Angle::turn - 1);
}

// The encoding is shortest while each coordinate's magnitude is below 2^(order - 1).
void offset_field(auto& stream, Point& offset, int order) {
    constexpr std::int32_t limit = 1 << 17;
    stream.signed_small(offset.x, order, limit);
    stream.signed_small(offset.y, order, limit);
}

void body_field(auto& stream, game::Body& body) {
    for (Fixed* coordinate : {&body.position.x, &body.position.y})
        stream.ranged(coordinate->raw, 0, game::max_map_pixels * Fixed::one - 1);
    for (Fixed* speed : {&body.velocity.x, &body.velocity.y})
        stream.signed_small(speed->raw, 9, std::int64_t{game::tile_pixels - 1} * Fixed::one);
}

void tuning_field(auto& stream, game::Tuning& tuning) {
    auto field = [&](const char*, std::int32_t& value, std::int32_t min, std::int32_t max,
                     game::Need need = game::Need::required) {
        bool given = need == game::Need::required || value != min;
        if (need == game::Need::optional) stream.flag(given);
        stream.ranged(value, min, given ? max : min);
    };
    tuning.sections([&](const char*, auto& section) { section.fields(field); });
}

}  // namespace shrapnel::protocol
