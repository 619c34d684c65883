// The payload of a server's datagrams: one frame as one client may see it.
#pragma once

#include <variant>
#include <vector>

#include "net/bit_stream.hpp"
#include "protocol/actor_state.hpp"

namespace shrapnel::protocol {

// Protocol 2 has a flag, and if that is set, five levels and `may_choose`. It never sets the flag for a
// player with none of those. So that combination announces the campaign's longer form.
void perks_field(auto& stream, game::Perks& perks) {
    game::Perks first = perks.in_coop() ? perks : game::Perks{};
    bool any = perks != game::Perks{};
    stream.flag(any);
    if (any) {
        for (std::size_t perk = 0; perk < game::coop_perks; ++perk)
            stream.ranged(first.levels[perk], 0, game::Perks::max_level);
        stream.flag(first.may_choose);
    }
    if (!any || first != game::Perks{}) {
        stream.store(perks, first);
        return;
    }
    for (std::uint8_t& level : perks.levels) stream.small(level, 0, game::Perks::max_level);
    stream.flag(perks.fights_when_down);
    stream.flag(perks.winded);
    stream.flag(perks.may_choose);
    if (!perks.may_choose) return;
    for (game::Perk& perk : perks.offer) perk_field(stream, perk);
}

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

        perks_field(stream, perks);
        stream.flag(spectating);
        if (spectating) {
            stream.maybe(spectator.following, [&](game::ActorId& id) { player_field(stream, id); });
            stream.flag(spectator.clicking);
        }
    }
};

OwnState own_state(const game::World& world, EntityId player);
// Starts to load into the CPU's cache what `own_state` reads.
void prefetch_own_state(const game::World& world, EntityId player);
void put_own_state(game::World& world, EntityId player, const OwnState& own);

// Tells a client when its usercmds are arriving, so that it can keep its clock just far enough ahead. Ticks
// are relative to the snapshot's tick.
struct InputTiming {
    static constexpr std::int32_t max_ticks = 127;
    static constexpr std::int32_t max_ms = 63;
    std::int32_t newest = 0;       // The tick of the newest usercmd that has arrived.
    std::int32_t last_packet = 0;  // The same, within the packet that arrived last.
    std::int32_t ms_ago = 0;       // How long before this frame that packet arrived.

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

// An attack is sent when one of its pellets is about to enter the area of interest. It is never updated.
struct AttackEvent {
    ShotReference shot;
    game::Weapon weapon{};
    Point offset;  // The attack's origin, relative to the viewer.
    Angle direction;
    game::Traits traits{};

    bool operator==(const AttackEvent&) const = default;
    void serialize(auto& stream) {
        shot.serialize(stream);
        if (weapon_field(stream, weapon, traits != game::Traits{})) traits_field(stream, traits);
        offset_field(stream, offset, 9);
        angle_field(stream, direction);
    }
};

// With no victim, a blade deflected the pellet.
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

// `pellet` and those after it will not be fired.
struct AttackCancelledEvent {
    ShotReference shot;
    std::uint8_t pellet = 0;

    bool operator==(const AttackCancelledEvent&) const = default;
    void serialize(auto& stream) {
        shot.serialize(stream);
        stream.small(pellet, 0, game::max_pellets - 1);
    }
};

// An event is repeated in snapshots until the client has acknowledged one that carried it.
struct Event {
    std::variant<AttackEvent, HitEvent, AttackCancelledEvent> content;

    bool operator==(const Event&) const = default;
    void serialize(auto& stream) { stream.one_of(content); }
};

// The friend whom a downed player watches.
struct Watched {
    game::ActorId id{};
    Point position;

    bool operator==(const Watched&) const = default;
    void serialize(auto& stream) {
        player_field(stream, id);
        for (std::int32_t* coordinate : {&position.x, &position.y})
            stream.ranged(*coordinate, 0, game::max_map_pixels);
    }
};

// The part of a snapshot that concerns the viewer alone.
struct SnapshotHead {
    static constexpr std::int32_t max_respawn_ticks = 1800;

    MatchId match = 0;
    std::uint16_t tick = 0;  // Only the low bits.
    std::optional<InputTiming> input_timing;
    OwnState own;
    std::int32_t respawn_ticks = 0;
    std::uint8_t revived = 0;
    std::optional<Watched> watched{};

    bool operator==(const SnapshotHead&) const = default;
    void serialize(auto& stream) {
        stream.whole(match);
        stream.whole(tick);
        stream.maybe(input_timing);
        own.serialize(stream);
        if (own.health.points == 0) {
            stream.small(respawn_ticks, 0, max_respawn_ticks);
            stream.ranged(revived, 0, Vitals::fully_revived);
            if (own.perks.fights_when_down) stream.maybe(watched);
        }
    }

    // The centre of the area of interest.
    Point viewer() const { return watched ? watched->position : own.body.position.round(); }
    // Sets all that concerns the viewer's own player.
    void describe_own(const game::World& world, const game::Rules& rules, EntityId player);
};

// An actor in neither `actors` nor `gone` is still there. Either it did not fit, or it is static and the
// client has already acknowledged its state.
//
// This is the one description of a snapshot's layout, for the server that writes it and the client that reads
// it. They differ only in the types of the entries: see Snapshot and PrecodedSnapshot below.
template <typename EventEntry, typename ActorEntry>
struct BasicSnapshot : SnapshotHead {
    static constexpr std::size_t max_entries = 1023;
    // The most that is written besides the head and the entries: the end mark of `events`, the counts of the
    // two other lists, and `players_left_out`. A datagram has space for fewer than 1,023 entries.
    static constexpr std::size_t max_framing_bits = 1 + 2 * 19 + 25;
    static constexpr std::size_t bits_before_event = 1;  // The bit that says that another follows.

    std::vector<EventEntry> events;
    std::vector<game::ActorId> gone;  // Those that have been removed, or have left the area of interest.
    std::vector<ActorEntry> actors;   // In order of id.
    std::int32_t players_left_out = 0;

    // Empties the lists, which keep their capacity.
    void start(const SnapshotHead& head) {
        static_cast<SnapshotHead&>(*this) = head;
        events.clear();
        gone.clear();
        actors.clear();
    }

    bool operator==(const BasicSnapshot&) const = default;
    void serialize(auto& stream) {
        if constexpr (std::decay_t<decltype(stream)>::fills) start({});
        SnapshotHead::serialize(stream);
        stream.open_list(events, max_entries);
        stream.list(gone, max_entries, [&](game::ActorId& id) { actor_field(stream, id); });
        ActorHead previous;
        stream.list(actors, max_entries, [&](ActorEntry& actor) {
            actor.serialize(stream, previous);
            actor.serialize_change(stream);
            previous = {actor.id, actor.baseline_age};
        });
        stream.small(players_left_out, 0, game::max_players);
    }
};

using Snapshot = BasicSnapshot<Event, ActorDelta>;

// The server must know the size of an entry before it chooses it, and sends the same change to many clients.
// So it codes each entry ahead, with that entry's own `serialize`, and a snapshot then only copies the bits.
struct PrecodedEvent {
    net::BitString bits;

    void serialize(net::BitWriter& writer) const { writer.append(bits); }
};

struct PrecodedDelta : ActorHead {
    net::BitWord head;  // Against the entry before it.
    // The change is in `short_change`, unless there is a `long_change`.
    net::BitWord short_change;
    const net::BitString* long_change = nullptr;

    std::size_t change_bits() const {
        return long_change ? long_change->bit_count() : short_change.bit_count();
    }
    void serialize(net::BitWriter& writer, const ActorHead& /*previous*/) const { writer.append(head); }
    void serialize_change(net::BitWriter& writer) const {
        if (long_change) {
            writer.append(*long_change);
        } else {
            writer.append(short_change);
        }
    }
};

using PrecodedSnapshot = BasicSnapshot<PrecodedEvent, PrecodedDelta>;

}  // namespace shrapnel::protocol
