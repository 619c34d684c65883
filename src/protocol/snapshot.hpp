// The payload of a server's datagrams: one frame as one client may see it.
#pragma once

#include <variant>
#include <vector>

#include "protocol/actor_state.hpp"

namespace shrapnel::protocol {

// The client's own player, exactly as the server has it, so that prediction can start from it.
struct OwnState {
    game::Body body;
    game::Health health;
    game::Gun gun;
    std::int32_t respawn_ticks = 0;

    bool operator==(const OwnState&) const = default;
    void serialize(auto& stream) {
        for (Fixed* coordinate : {&body.position.x, &body.position.y}) {
            stream.ranged(coordinate->raw, 0, game::max_map_pixels * Fixed::one - 1);
        }
        for (Fixed* speed : {&body.velocity.x, &body.velocity.y}) {
            stream.signed_small(speed->raw, 9, std::int64_t{game::tile_pixels - 1} * Fixed::one);
        }
        stream.small(health.points, 6, 1000);
        stream.ranged(health.life, 0, game::Health::lives - 1);
        stream.small(health.shield, 0, 600);
        stream.small(gun.cooldown, 3, 240);
        stream.small(respawn_ticks, 0, 1800);
    }
};

OwnState own_state(const game::World& world, EntityId player);

// How the client's usercmds are arriving. Ticks count from the snapshot's.
struct Receipt {
    static constexpr std::int32_t max_ticks = 127;
    static constexpr std::int32_t max_ms = 63;
    std::int32_t newest = 0;       // Of all usercmds received.
    std::int32_t last_packet = 0;  // The newest usercmd in the packet that came last,
    std::int32_t ms_ago = 0;       // and how long before this frame that was.

    bool operator==(const Receipt&) const = default;
    void serialize(auto& stream) {
        stream.signed_small(newest, 2, max_ticks);
        stream.signed_small(last_packet, 2, max_ticks);
        stream.ranged(ms_ago, 0, max_ms);
    }
};

inline constexpr std::int32_t max_event_age = 255;  // In ticks.

// A bullet, told once it is in the area of interest. One fired from outside starts where it came in, so it
// does not give its shooter away.
struct ShotEvent {
    game::ActorId owner{};
    std::int32_t fired_ago = 0;
    std::int32_t flown = 0;  // Ticks of flight before it was at `offset`.
    Point offset;            // From the viewer.
    Angle direction;

    bool operator==(const ShotEvent&) const = default;
    void serialize(auto& stream) {
        actor_field(stream, owner);
        stream.small(fired_ago, 2, max_event_age);
        stream.small(flown, 0, max_event_age);
        offset_field(stream, offset, 9);
        angle_field(stream, direction);
    }
};

struct HitEvent {
    game::ActorId owner{};
    std::int32_t fired_ago = 0;
    game::ActorId victim{};
    std::int32_t hit_ago = 0;

    bool operator==(const HitEvent&) const = default;
    void serialize(auto& stream) {
        actor_field(stream, owner);
        stream.small(fired_ago, 4, max_event_age);
        actor_field(stream, victim);
        stream.small(hit_ago, 2, max_event_age);
    }
};

// It is repeated until acknowledged.
struct Event {
    std::variant<ShotEvent, HitEvent> content;

    bool operator==(const Event&) const = default;
    void serialize(auto& stream) { stream.one_of(content); }
};

// An actor in neither `actors` nor `gone` was left out for lack of room, and is still there.
struct Snapshot {
    static constexpr std::size_t max_entries = 1023;
    MatchId match = 0;
    std::uint16_t tick = 0;  // Its low bits.
    std::optional<Receipt> receipt;
    OwnState own;
    std::int32_t left_out = 0;
    std::vector<game::ActorId> gone;
    std::vector<Event> events;
    std::vector<ActorDelta> actors;

    bool operator==(const Snapshot&) const = default;
    void serialize(auto& stream) {
        stream.whole(match);
        stream.whole(tick);
        stream.maybe(receipt);
        own.serialize(stream);
        stream.small(left_out, 0, game::max_players);
        stream.list(gone, max_entries, [&](game::ActorId& id) { actor_field(stream, id); });
        stream.list(events, max_entries);
        ActorDelta previous;
        stream.list(actors, max_entries, [&](ActorDelta& actor) {
            actor.serialize(stream, previous);
            previous = actor;
        });
    }

    Point viewer() const { return own.body.position.round(); }
};

}  // namespace shrapnel::protocol
