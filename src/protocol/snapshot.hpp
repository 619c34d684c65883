// The payload of a server's datagrams: one frame as one client may see it.
#pragma once

#include <variant>
#include <vector>

#include "protocol/actor_state.hpp"

namespace shrapnel::protocol {

// The client's own player, exactly as the server has it, so that prediction can start from it.
struct OwnState {
    bool spectating = false;
    game::Team team{};
    game::Body body;
    game::Health health;
    game::Arsenal arsenal;
    game::Roll roll;
    game::Perks perks;
    game::Spectator spectator;

    bool operator==(const OwnState&) const = default;
    void serialize(auto& stream) {
        body_field(stream, body);
        team_field(stream, team);
        stream.small(health.points, 6, 8000);
        stream.ranged(health.life, 0, game::Health::lives - 1);
        stream.small(health.shield, 0, 600);
        stream.ranged(health.pushes, 0, game::Health::push_counts - 1);

        const auto gun = [&](game::Gun& carried) {
            carried_weapon_field(stream, carried.weapon);
            stream.small(carried.ammo, 1, 999);
        };
        gun(arsenal.held);
        stream.maybe(arsenal.spare, gun);
        stream.small(arsenal.cooldown, 3, 480);
        stream.small(roll.left, 0, 60);
        stream.small(roll.rest, 0, 240);

        bool upgraded = perks != game::Perks{};
        stream.flag(upgraded);
        if (upgraded) {
            for (std::uint8_t& level : perks.levels) stream.ranged(level, 0, game::Perks::max_level);
            stream.flag(perks.may_choose);
        }
        stream.flag(spectating);
        if (spectating) {
            stream.maybe(spectator.following, [&](game::ActorId& id) { player_field(stream, id); });
            stream.flag(spectator.clicking);
        }
    }
};

OwnState own_state(const game::World& world, EntityId player);
void put_own_state(game::World& world, EntityId player, const OwnState& own);

// How the client's usercmds are arriving. Ticks count from the snapshot's.
struct InputTiming {
    static constexpr std::int32_t max_ticks = 127;
    static constexpr std::int32_t max_ms = 63;
    std::int32_t newest = 0;       // Of all usercmds received.
    std::int32_t last_packet = 0;  // The newest usercmd in the packet that came last,
    std::int32_t ms_ago = 0;       // and how long before this frame that was.

    bool operator==(const InputTiming&) const = default;
    void serialize(auto& stream) {
        stream.signed_small(newest, 2, max_ticks);
        stream.signed_small(last_packet, 2, max_ticks);
        stream.ranged(ms_ago, 0, max_ms);
    }
};

inline constexpr std::int32_t max_event_age = 511;  // In ticks.

// A ShotId, with its tick counted back from the snapshot's. A telegraphed attack lies in the future.
struct ShotReference {
    game::ActorId owner{};
    std::int32_t fired_ago = 0;
    std::uint8_t serial = 0;

    static ShotReference of(const game::ShotId& shot, Tick tick) {
        return {shot.owner, static_cast<std::int32_t>(tick - shot.fired), shot.serial};
    }
    game::ShotId resolve(Tick tick) const { return {tick - fired_ago, owner, serial}; }

    bool operator==(const ShotReference&) const = default;
    void serialize(auto& stream) {
        actor_field(stream, owner);
        stream.signed_small(fired_ago, is_player(owner) ? 3 : 6, max_event_age);
        if (is_player(owner)) stream.small(serial, 0, game::max_pellets);
    }
};

// Told once one of its pellets is about to be in the area of interest, and never updated.
struct AttackEvent {
    ShotReference shot;
    game::Weapon weapon{};
    Point offset;  // Of its origin from the viewer.
    Angle direction;

    bool operator==(const AttackEvent&) const = default;
    void serialize(auto& stream) {
        shot.serialize(stream);
        weapon_field(stream, weapon);
        offset_field(stream, offset, 9);
        angle_field(stream, direction);
    }
};

// With no victim, a blade turned the pellet back.
struct HitEvent {
    ShotReference shot;
    std::uint8_t pellet = 0;
    std::optional<game::ActorId> victim;
    std::int32_t hit_ago = 0;

    bool operator==(const HitEvent&) const = default;
    void serialize(auto& stream) {
        shot.serialize(stream);
        stream.small(pellet, 0, game::max_pellets - 1);
        stream.maybe(victim, [&](game::ActorId& id) { actor_field(stream, id); });
        stream.small(hit_ago, 2, max_event_age);
    }
};

// The pellets from this one on will not come.
struct AttackCancelledEvent {
    ShotReference shot;
    std::uint8_t pellet = 0;

    bool operator==(const AttackCancelledEvent&) const = default;
    void serialize(auto& stream) {
        shot.serialize(stream);
        stream.small(pellet, 0, game::max_pellets - 1);
    }
};

// It is repeated until acknowledged.
struct Event {
    std::variant<AttackEvent, HitEvent, AttackCancelledEvent> content;

    bool operator==(const Event&) const = default;
    void serialize(auto& stream) { stream.one_of(content); }
};

// The part of a snapshot that concerns the viewer alone.
struct SnapshotHead {
    MatchId match = 0;
    std::uint16_t tick = 0;  // Its low bits.
    std::optional<InputTiming> input_timing;
    OwnState own;
    std::int32_t respawn_ticks = 0;
    std::uint8_t revived = 0;

    bool operator==(const SnapshotHead&) const = default;
    void serialize(auto& stream) {
        stream.whole(match);
        stream.whole(tick);
        stream.maybe(input_timing);
        own.serialize(stream);
        if (own.health.points == 0) {
            stream.small(respawn_ticks, 0, 1800);
            stream.ranged(revived, 0, Vitals::fully_revived);
        }
    }

    Point viewer() const { return own.body.position.round(); }
    // Sets all that concerns the viewer's own player.
    void describe_own(const game::World& world, const game::Rules& rules, EntityId player);
};

// An actor in neither `actors` nor `gone` is still there: it was left out for lack of room, or it is a prop
// or a pickup that has not changed. The server writes these parts one by one, in this order, as it chooses
// them.
struct Snapshot : SnapshotHead {
    static constexpr std::size_t max_entries = 1023;

    std::vector<Event> events;
    std::vector<game::ActorId> gone;
    std::vector<ActorDelta> actors;
    std::int32_t players_left_out = 0;

    bool operator==(const Snapshot&) const = default;
    void serialize(auto& stream) {
        if constexpr (std::decay_t<decltype(stream)>::fills) static_cast<SnapshotHead&>(*this) = {};
        SnapshotHead::serialize(stream);
        stream.open_list(events, max_entries);
        stream.list(gone, max_entries, [&](game::ActorId& id) { actor_field(stream, id); });
        ActorHead previous;
        stream.list(actors, max_entries, [&](ActorDelta& actor) {
            actor.serialize(stream, previous);
            actor.serialize_change(stream);
            previous = {actor.id, actor.baseline_age};
        });
        left_out_field(stream, players_left_out);
    }

    static void left_out_field(auto& stream, std::int32_t& count) {
        stream.small(count, 0, game::max_players);
    }
};

}  // namespace shrapnel::protocol
