// Server discovery: a lobby sends a Probe, and a server answers with its Status. Like Hello, these messages
// never change, so every version can list every other. A Probe is padded to be larger than any Status, so a
// server cannot be used as an amplifier.
#pragma once

#include "net/handshake.hpp"
#include "protocol/limits.hpp"

namespace shrapnel::protocol {

// Two programs cannot share a port, so each server on a machine listens on the first free one of these.
inline constexpr std::uint16_t first_discovery_port = 27740;
inline constexpr std::uint16_t discovery_ports = 16;

struct Probe {
    static constexpr net::Kind kind = net::Kind::probe;
    net::Token token = 0;
    std::array<std::uint8_t, 347> padding{};

    bool operator==(const Probe&) const = default;
    void serialize(auto& stream) {
        stream.whole(token);
        stream.bytes(padding);
    }
};

struct Status {
    static constexpr net::Kind kind = net::Kind::status;
    static constexpr std::size_t max_word_bytes = 31;
    net::Token token = 0;
    std::uint32_t instance = 0;  // Identifies one run of a server, whichever of its addresses was probed.
    std::uint8_t held_ms = 0;    // How long the Probe waited on the server before this answer.
    std::uint16_t protocol = 0;
    std::string release;
    std::string name;
    std::string map;
    std::string mode;
    std::uint16_t players = 0;  // Not counting bots.
    std::uint16_t max_players = 0;
    bool locked = false;

    bool operator==(const Status&) const = default;
    void serialize(auto& stream) {
        stream.whole(token);
        stream.whole(instance);
        stream.whole(held_ms);
        stream.whole(protocol);
        stream.text(release, max_word_bytes);
        stream.text(name, 127);
        stream.text(map, 127);
        stream.text(mode, max_word_bytes);
        stream.whole(players);
        stream.whole(max_players);
        stream.flag(locked);
    }
};

static_assert(max_title_bytes <= 127);

}  // namespace shrapnel::protocol
