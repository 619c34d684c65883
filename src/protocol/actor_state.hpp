// An actor's state as other players' clients get it, and the delta that carries a change to it.
#pragma once

#include <optional>

#include "game/world.hpp"
#include "protocol/fields.hpp"

namespace shrapnel::protocol {

// The part of an actor's state that changes seldom.
struct Vitals {
    static constexpr std::uint8_t full_health = 31;
    static constexpr std::uint8_t fully_revived = 7;
    std::uint8_t health = 0;  // Rounded up, so only the dead have none.
    game::Kind kind{};
    // These five are sent only for a player.
    game::Team team{};
    std::uint8_t life = 0;
    bool shielded = false;
    bool rolling = false;
    std::uint8_t revived = 0;
    // This is sent only for a player or a weapon pickup.
    game::Weapon weapon{};

    bool operator==(const Vitals&) const = default;
    void serialize(auto& stream) {
        stream.ranged(health, 0, full_health);
        kind_field(stream, kind);
        if (is_enemy(kind)) stream.store(team, game::Team::horde);
        if (kind == game::Kind::player) {
            team_field(stream, team);
            stream.ranged(life, 0, game::Health::lives - 1);
            stream.flag(shielded);
            stream.flag(rolling);
            stream.ranged(revived, 0, health == 0 ? fully_revived : 0);
        }
        if (kind == game::Kind::player || kind == game::Kind::weapon) carried_weapon_field(stream, weapon);
    }
};

struct ActorState {
    static constexpr std::int32_t aim_step = Angle::turn / 256;
    Point position;
    std::uint8_t aim = 0;  // Only a player has one.
    Vitals vitals;

    bool operator==(const ActorState&) const = default;
    bool alive() const { return vitals.health > 0; }
    Angle aim_angle() const { return Angle::of(aim * aim_step); }
};

ActorState quantize(const game::World& world, const game::Rules& rules, EntityId entity);
// How far a downed player has been revived, from 0 to Vitals::fully_revived.
std::uint8_t revived_share(const game::World& world, const game::Rules& rules, EntityId player);

// Which actor a delta is for, and which baseline it applies to. The baseline is this actor's state in a
// snapshot that the client has acknowledged. If there is none, the delta applies to an empty state at the
// viewer's position.
struct ActorHead {
    static constexpr std::int32_t max_baseline_age = 16;

    game::ActorId id{game::max_actors - 1};  // So that the first gap in a list counts from zero.
    std::int32_t baseline_age = 0;           // In frames; 0 is none.

    bool operator==(const ActorHead&) const = default;

    // It is coded against the entry before it, since lists are in order of id and neighbours mostly share a
    // baseline age.
    void serialize(auto& stream, const ActorHead& previous) {
        constexpr std::size_t ids = game::max_actors;
        std::size_t gap = index_of(id) + (id > previous.id ? 0 : ids) - index_of(previous.id) - 1;
        stream.small(gap, 0, ids - 1);
        stream.store(id, (index_of(previous.id) + 1 + gap) % ids);

        bool same_baseline = baseline_age == previous.baseline_age;
        stream.flag(same_baseline);
        if (same_baseline) {
            stream.store(baseline_age, previous.baseline_age);
        } else {
            stream.small(baseline_age, 3, max_baseline_age);
        }
    }
};

struct ActorDelta : ActorHead {
    std::optional<Point> move;
    std::optional<std::int32_t> turn;
    std::optional<Vitals> vitals;

    bool operator==(const ActorDelta&) const = default;

    // The part after the head. For a given baseline age it is the same for every client, so the server codes
    // it once.
    void serialize_change(auto& stream) {
        // An actor has usually moved farther from an older baseline, so larger offsets are made cheaper
        // there.
        const int order = baseline_age > 2 ? 5 : 3;
        stream.maybe(move,
                     [&](Point& offset) { offset_field(stream, offset, baseline_age == 0 ? 9 : order); });
        if (is_player(id))
            stream.maybe(turn, [&](std::int32_t& steps) { stream.signed_small(steps, 3, 128); });
        stream.maybe(vitals);
    }
};

inline ActorDelta diff(game::ActorId id, std::int32_t baseline_age, const ActorState& baseline,
                       const ActorState& state) {
    ActorDelta delta{{id, baseline_age}};
    if (state.position != baseline.position) delta.move = state.position - baseline.position;
    if (state.aim != baseline.aim) delta.turn = static_cast<std::int8_t>(state.aim - baseline.aim);
    if (state.vitals != baseline.vitals) delta.vitals = state.vitals;
    return delta;
}

// Nothing if the result would lie outside every map.
inline std::optional<ActorState> patch(const ActorState& baseline, const ActorDelta& delta) {
    const Point position = baseline.position + delta.move.value_or(Point{});
    if (std::min(position.x, position.y) < 0 || std::max(position.x, position.y) > game::max_map_pixels) {
        return std::nullopt;
    }
    return ActorState{position, static_cast<std::uint8_t>(baseline.aim + delta.turn.value_or(0)),
                      delta.vitals.value_or(baseline.vitals)};
}

}  // namespace shrapnel::protocol
