// How a lobby asks a server what it is playing. Like Hello, these two never change, so that every version can
// list every other. The answer is smaller than the question.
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
    std::uint32_t instance = 0;  // The same at each of a server's addresses, until it ends.
    std::uint8_t held_ms = 0;    // How long the question waited.
    std::uint16_t protocol = 0;
    std::string release;
    std::string name;
    std::string map;
    std::string mode;
    std::uint16_t players = 0;  // People.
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
