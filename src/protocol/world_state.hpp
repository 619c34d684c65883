// A whole game::World as bits, for saving, restoring and hashing it. Snapshots carry far less.
//
// Each function takes its type apart with a structured binding, which stops compiling when the type gains a
// field. Reading checks every range and count, but not that the parts agree with each other: that an entity
// has the components which its kind needs, for example. game/consistency.hpp checks that.
//
// What reading allocates is in proportion to the bytes that it is given, apart from the components' tables.
// Those take at most 18 MiB, and the hitboxes' grids at most 4 MiB.
#pragma once

#include "game/world.hpp"
#include "protocol/fields.hpp"
#include "protocol/progress.hpp"

namespace shrapnel::protocol::world_state {

// The most that a reader takes. The first two are 64 for each player of a full server.
inline constexpr std::size_t max_entities = 1 << 18;
inline constexpr std::size_t max_events = 1 << 18;  // Of each type.
inline constexpr std::size_t max_wave_size = 1 << 21;

// An extreme tuning can make a world outgrow any limit. Such a world is still written, and the reader refuses
// it. The limit of a variable-width field has no effect on its bits.
template <typename Stream>
constexpr std::size_t when_reading(const Stream& /*stream*/, std::size_t limit) {
    return Stream::fills ? limit : UINT32_MAX;
}

void field(auto& stream, bool& value) {
    stream.flag(value);
}
void field(auto& stream, std::uint8_t& value) {
    stream.whole(value);
}
void field(auto& stream, std::int32_t& value) {
    stream.signed_small(value, 6, std::int64_t{1} << 31);
}
void field(auto& stream, Fixed& value) {
    field(stream, value.raw);
}
// Unlike a tick in a message, this may lie before the first: a ViewTime does at the start of a match.
void field(auto& stream, Tick& value) {
    stream.signed_small(value.count, 12, 2 * last_tick.count);
}
void field(auto& stream, Angle& value) {
    angle_field(stream, value);
}
void field(auto& stream, game::ActorId& value) {
    actor_field(stream, value);
}
void field(auto& stream, game::Kind& value) {
    stream.ranged(value, 0, game::kind_names.size() - 1);
}
void field(auto& stream, game::Team& value) {
    team_field(stream, value);
}
void field(auto& stream, game::Weapon& value) {
    weapon_field(stream, value);
}
void field(auto& stream, game::Perk& value) {
    stream.ranged(value, 0, game::perk_names.size() - 1);
}
void field(auto& stream, game::Skill& value) {
    stream.choice(value, game::Skill::hard);
}
void field(auto& stream, game::Cover& value) {
    stream.choice(value, game::Cover::all);
}

// Argument-dependent lookup does not reach this namespace, so those that call each other are declared first.
template <typename T>
void field(auto& stream, std::optional<T>& value);
template <typename T, std::size_t Size>
void field(auto& stream, std::array<T, Size>& values);
void fields(auto& stream, auto&... values);

void field(auto& stream, Point& value) {
    fields(stream, value.x, value.y);
}
void field(auto& stream, Vec2& value) {
    fields(stream, value.x, value.y);
}
void field(auto& stream, EntityId& value) {
    stream.small(value.index, 8, UINT32_MAX);
    stream.small(value.generation, 2, UINT32_MAX);
}
void field(auto& stream, game::ViewTime& value) {
    auto& [from, span, steps] = value;
    stream.ranged(span, 1, game::ViewTime::max_span);
    fields(stream, from, steps);
}
void field(auto& stream, game::Controls& value) {
    auto& [move_x, move_y, aim, fire, presses] = value;
    auto& [roll, swap, use, choice] = presses;
    stream.ranged(move_x, -1, 1);
    stream.ranged(move_y, -1, 1);
    stream.ranged(choice, 0, 3);
    fields(stream, aim, fire, roll, swap, use);
}
void field(auto& stream, game::Usercmd& value) {
    auto& [controls, view] = value;
    fields(stream, controls, view);
}
void field(auto& stream, game::Actor& value) {
    auto& [id, kind, team, full_health] = value;
    fields(stream, id, kind, team, full_health);
}
void field(auto& stream, game::Body& value) {
    auto& [position, velocity] = value;
    fields(stream, position, velocity);
}
void field(auto& stream, game::Health& value) {
    auto& [points, life, shield, pushes] = value;
    stream.ranged(life, 0, game::Health::lives - 1);
    stream.ranged(pushes, 0, game::Health::push_counts - 1);
    fields(stream, points, shield);
}
void field(auto& stream, game::Gun& value) {
    auto& [weapon, ammo] = value;
    fields(stream, weapon, ammo);
}
void field(auto& stream, game::Arsenal& value) {
    auto& [held, spare, cooldown] = value;
    fields(stream, held, spare, cooldown);
}
void field(auto& stream, game::Roll& value) {
    auto& [left, rest] = value;
    fields(stream, left, rest);
}
void field(auto& stream, game::Perks& value) {
    auto& [levels, may_choose, offer, fights_when_down, winded] = value;
    for (std::uint8_t& level : levels) stream.small(level, 0, game::Perks::max_level);
    fields(stream, may_choose, offer, fights_when_down, winded);
}
void field(auto& stream, game::Spectator& value) {
    auto& [following, clicking] = value;
    fields(stream, following, clicking);
}
void field(auto& stream, game::Score& value) {
    auto& [frags, deaths] = value;
    fields(stream, frags, deaths);
}
void field(auto& stream, game::Stats& value) {
    auto& [shots, hits, damage, revives, captures, returns] = value;
    fields(stream, shots, hits, damage, revives, captures, returns);
}

void field(auto& stream, game::Respawn& value) {
    auto& [at] = value;
    fields(stream, at);
}
void field(auto& stream, game::Expires& value) {
    auto& [at] = value;
    fields(stream, at);
}
void field(auto& stream, game::Downed& value) {
    auto& [helped] = value;
    fields(stream, helped);
}
void field(auto& stream, game::SuspendedLife& value) {
    auto& [team, position, health, arsenal, roll, respawn, downed] = value;
    fields(stream, team, position, health, arsenal, roll, respawn, downed);
}
void field(auto& stream, game::Pickup& value) {
    auto& [weapon] = value;
    fields(stream, weapon);
}
void field(auto& /*stream*/, game::Prop& /*value*/) {
    static_assert(std::is_empty_v<game::Prop>);
}
void field(auto& stream, game::ShotId& value) {
    auto& [fired, owner, serial] = value;
    fields(stream, fired, owner, serial);
}
void field(auto& stream, game::Attack& value) {
    auto& [id, weapon, origin, direction, traits] = value;
    fields(stream, id, weapon, origin, direction);
    traits_field(stream, traits);
}
void field(auto& stream, game::Bullet& value) {
    auto& [attack, pellet, direction, velocity, first, last, credit, team, damage, pierced] = value;
    fields(stream, attack, pellet, direction, velocity, first, last, credit, team, damage);
    stream.small(pierced, 0, UINT8_MAX);
}
void field(auto& stream, game::EnemyAi& value) {
    auto& [busy_until, ready_at, attack, facing, clockwise, asleep, slowed_until, slowed_percent] = value;
    fields(stream, busy_until, ready_at, attack, facing, clockwise, asleep, slowed_until, slowed_percent);
}
void field(auto& stream, game::BotAi& value) {
    auto& [skill, enemy, seen_since, next_plan, waypoint, aim_error, clockwise, in_sight, pickup] = value;
    fields(stream, skill, enemy, seen_since, next_plan, waypoint, aim_error, clockwise, in_sight, pickup);
}
void field(auto& stream, game::Fired& value) {
    auto& [attack] = value;
    fields(stream, attack);
}
void field(auto& stream, game::Hit& value) {
    auto& [shot, pellet, victim, position] = value;
    fields(stream, shot, pellet, victim, position);
}
void field(auto& stream, game::AttackCancelled& value) {
    auto& [shot, pellet] = value;
    fields(stream, shot, pellet);
}
void field(auto& stream, game::HitWall& value) {
    auto& [position, direction] = value;
    fields(stream, position, direction);
}
void field(auto& stream, game::Exploded& value) {
    auto& [position, weapon] = value;
    fields(stream, position, weapon);
}
void field(auto& stream, game::Killed& value) {
    auto& [killer, victim, weapon] = value;
    fields(stream, killer, victim, weapon);
}
void field(auto& stream, game::HitboxRecord& value) {
    auto& [id, kind, team, life, rolling, position] = value;
    fields(stream, id, kind, team, life, rolling, position);
}
void field(auto& stream, game::Progress& value) {
    auto& [team_frags, wave, enemies, next_wave, offer, run, flag_game] = value;
    fields(stream, team_frags, wave, enemies, next_wave);
    for (game::Perk& perk : offer) stream.choice(perk, game::Perk::agility);
    later_progress_fields(stream, value);
}

template <typename T>
void field(auto& stream, std::optional<T>& value) {
    stream.maybe(value, [&](T& present) { field(stream, present); });
}
template <typename T, std::size_t Size>
void field(auto& stream, std::array<T, Size>& values) {
    for (T& value : values) field(stream, value);
}
void fields(auto& stream, auto&... values) {
    (field(stream, values), ...);
}

void serialize(auto& stream, game::World& world) {
    auto& [tick, rng, entities, actors, spawned, cover, flow_sources, lag_compensation, events, round] =
        world;
    auto& [frag_limit, ends, progress, spawn_queue, next_spawn, over, winner, winning_team] = round;
    const auto one = [&](auto& value) { field(stream, value); };

    fields(stream, tick, frag_limit, ends, progress, next_spawn, over, winner, winning_team);
    stream.list(spawn_queue, when_reading(stream, max_wave_size), one);
    rng.serialize(stream);
    entities.serialize(stream, when_reading(stream, max_entities), one);
    stream.list(actors, game::max_actors, one);
    stream.whole(spawned);
    stream.list(cover, game::max_map_objects, one);
    stream.list(flow_sources.players, game::FlowSources::max_players, one);
    stream.list(flow_sources.cover, game::max_map_objects, one);
    lag_compensation.serialize(stream, one);
    events.serialize(stream, when_reading(stream, max_events), one);
}

}  // namespace shrapnel::protocol::world_state
