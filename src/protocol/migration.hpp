// The messages of host migration that guests take part in. docs/migration.md explains the whole of it.
//
//   guest                      host                      successor
//   HostOffer             ->
//                         <-   SuccessorInfo   ->
//                                              <-        OpenStandbyLink, on a connection of its server's
//                              checkpoints     ->
//   OpenPath              ----------------------->       on a second connection of the guest's
//   PathStatus            ----------------------->       whether the guest still hears the host
//                         <-----------------------       NewHost, once it has taken over; then as in any join
#pragma once

#include <variant>
#include <vector>

#include "net/address.hpp"
#include "net/crypto/primitives.hpp"
#include "protocol/fields.hpp"

namespace shrapnel::protocol {

// Hosts migrate in matches of up to this many people and bots.
inline constexpr std::size_t max_migrating_players = 64;
// Raise it with any change to a checkpoint's fields. A host names only a successor whose format is its own.
inline constexpr std::uint16_t checkpoint_format = 3;

// A guest or a successor that has not heard the host for this long holds it to be lost.
inline constexpr Duration host_lost_after = 3s;
// A successor counts a guest's word that the host is lost for this long after it arrived.
inline constexpr Duration report_valid_for = 500ms;
// So a takeover that rests on that word may reach the guest this long after it was last given.
inline constexpr Duration report_binds_for = 1500ms;

// Names one appointment of a successor. It is random.
using Term = std::uint32_t;

void address_field(auto& stream, net::Address& address) {
    bool v6 = address.family == net::Family::v6;
    stream.flag(v6);
    stream.store(address.family, v6 ? net::Family::v6 : net::Family::v4);
    for (std::size_t at = 0; at < (v6 ? 16U : 4U); ++at) stream.whole(address.ip[at]);
    stream.whole(address.port);
}

// Where a server is, and which key it must show. It fits the text of a net::Close.
struct HostAddress {
    static constexpr std::size_t max_addresses = 8;

    net::Key key{};
    std::vector<net::Address> addresses{};

    bool operator==(const HostAddress&) const = default;
    void serialize(auto& stream) {
        stream.bytes(key);
        stream.list(addresses, max_addresses, [&](net::Address& address) { address_field(stream, address); });
    }
};

// The host sees a player on its own LAN or machine at an address that means nothing outside. Most routers
// keep the port, so from outside that player is probably at the host's address. Returns `seen` with that
// guess.
inline std::vector<net::Address> with_outside_guess(const net::Address& seen, net::Address host) {
    host.port = seen.port;
    const bool needs_guess =
        host.family != net::Family::none && host.ip != seen.ip && reach_of(seen, "") != net::Reach::internet;
    return needs_guess ? std::vector{seen, host} : std::vector{seen};
}

// The guest would take over, with this server. With none, it takes an earlier offer back.
struct HostOffer {
    std::optional<HostAddress> server{};
    std::uint16_t format = checkpoint_format;

    bool operator==(const HostOffer&) const = default;
    void serialize(auto& stream) {
        stream.maybe(server);
        stream.whole(format);
    }
};

struct Successor {
    enum class Stage : std::uint8_t {
        named,
        ready,    // It holds a checkpoint and the map.
        revoked,  // The guest must no longer say that the host is lost. It still follows, in case that came
                  // too late.
        lapsed,   // Only for the host's own player, left alone: the last guest may have chosen to take over.
    };

    Term term = 0;
    game::ActorId player{};
    HostAddress server{};  // The first address is the one at which the host sees it.
    Stage stage = Stage::named;

    bool operator==(const Successor&) const = default;
    void serialize(auto& stream) {
        stream.whole(term);
        player_field(stream, player);
        server.serialize(stream);
        stream.choice(stage, Stage::lapsed);
    }
};

// Only a listen server sends this: on joining, and when the successor changes.
struct SuccessorInfo {
    std::optional<Successor> successor{};

    bool operator==(const SuccessorInfo&) const = default;
    void serialize(auto& stream) { stream.maybe(successor); }
};

// The first message on a successor's own connection to the host.
struct OpenStandbyLink {
    Term term = 0;

    bool operator==(const OpenStandbyLink&) const = default;
    void serialize(auto& stream) { stream.whole(term); }
};

// The first message on a guest's connection to a server that hosts the match next, or does so by now.
struct OpenPath {
    Term term = 0;
    game::ActorId player{};  // The guest's id with the host that it has.

    bool operator==(const OpenPath&) const = default;
    void serialize(auto& stream) {
        stream.whole(term);
        player_field(stream, player);
    }
};

// The payloads on a path until NewHost: the guest's, and the successor's.
struct PathStatus {
    bool host_lost = false;

    void serialize(auto& stream) { stream.flag(host_lost); }
};
struct StandbyStatus {
    bool tied = false;  // Exactly half of the players have lost the host, so the successor's player decides.

    void serialize(auto& stream) { stream.flag(tied); }
};

// The path has become the guest's connection to the match.
struct NewHost {
    bool operator==(const NewHost&) const = default;
    void serialize(auto& /*stream*/) {}
};

// A former host has sent somebody at this address on to the new one, which should open its NAT for them.
struct Introduce {
    net::Address address{net::Family::v4};

    bool operator==(const Introduce&) const = default;
    void serialize(auto& stream) { address_field(stream, address); }
};

// Why nothing moves. Sent when it changes.
struct Pause {
    enum class Cause : std::uint8_t {
        none,
        new_host,      // Ticks and payloads go on, and play does at `ends`.
        lost_contact,  // So many players are out of reach that they may have another host. No ticks pass.
        map_download,  // The successor is getting the new map. No ticks pass.
        new_round,     // As for a new host.
        command,       // The host or an admin has paused the game. No ticks pass in this or the next two.
        resuming,      // That pause ends in `seconds_left`.
        menu,          // The host is alone, and in the menu.
    };
    static constexpr std::int32_t max_seconds = 10;

    Cause cause = Cause::none;
    Tick ends{};
    std::int32_t seconds_left = 0;

    bool operator==(const Pause&) const = default;
    void serialize(auto& stream) {
        stream.choice(cause, Cause{15});  // A client shows a cause that it does not know as a plain pause.
        tick_field(stream, ends);
        stream.ranged(seconds_left, 0, max_seconds);
    }
};

// What a client asks of the server in its own program. These three never travel.
struct StandBy {
    Term term = 0;
    HostAddress host{};
};
struct StandDown {};
// The client has followed the match to another program's server.
struct ReferTo {
    HostAddress host{};
};
using ServerDuty = std::variant<StandBy, StandDown, ReferTo>;

}  // namespace shrapnel::protocol
