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

// Codes a value from a list that has grown since protocol 2. That protocol's values, which are those below
// `escape`, keep their bits. Any other is `escape`, followed by a number whose coding has no upper limit. So
// a match that uses nothing new is coded as it was, and the list can grow again. Returns whether it escaped,
// which `force` asks for so that the caller can add fields.
template <typename T>
bool growing_field(auto& stream, T& value, std::size_t escape, std::size_t last, bool force = false) {
    auto number = static_cast<std::size_t>(value);
    std::size_t first = force ? escape : std::min(number, escape);
    stream.ranged(first, 0, static_cast<std::int64_t>(escape));
    if (first == escape) stream.small(number, 4, static_cast<std::int64_t>(last));
    stream.store(value, first == escape ? number : first);
    return first == escape;
}

void kind_field(auto& stream, game::Kind& kind) {
    growing_field(stream, kind, index_of(game::Kind::brute), game::kind_names.size() - 1);
}

bool weapon_field(auto& stream, game::Weapon& weapon, bool force_escape = false) {
    return growing_field(stream, weapon, index_of(game::Weapon::rifle), game::all_weapons.size() - 1,
                         force_escape);
}

void carried_weapon_field(auto& stream, game::Weapon& weapon) {
    auto position = std::ranges::find(game::carried_weapons, weapon) - game::carried_weapons.begin();
    growing_field(stream, position, game::arena_weapons.size(), game::carried_weapons.size() - 1);
    stream.store(weapon,
                 game::carried_weapons[std::min<std::size_t>(position, game::carried_weapons.size() - 1)]);
}

void traits_field(auto& stream, game::Traits& traits) {
    for (std::uint8_t* count : {&traits.pierces, &traits.bounces, &traits.twins})
        stream.small(*count, 0, game::Traits::max);
}

void perk_field(auto& stream, game::Perk& perk) {
    stream.small(perk, 4, game::all_perks.size() - 1);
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

// Without `whole`, it codes only what protocol 2 has.
void tuning_field(auto& stream, game::Tuning& tuning, bool whole = true) {
    auto field = [&](const char*, std::int32_t& value, std::int32_t min, std::int32_t max,
                     game::Need need = game::Need::required) {
        bool given = need == game::Need::required || value != min;
        if (need == game::Need::optional) stream.flag(given);
        stream.ranged(value, min, given ? max : min);
    };
    const auto code = [&](const char*, auto& section) { section.fields(field); };
    tuning.first_sections(code);
    if (whole) tuning.later_sections(code);
}

}  // namespace shrapnel::protocol
