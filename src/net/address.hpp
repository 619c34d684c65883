// Network addresses, and the text in which people give them.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/result.hpp"

namespace shrapnel::net {

inline constexpr std::uint16_t default_port = 27777;
inline constexpr std::string_view link_scheme = "shrapnel://";

// The kind of transport that a datagram came by, and that its answer must leave by. The transport sets it, so
// a sender cannot choose it. `memory` is a link within one process, as between a listen server and its
// player.
enum class Via : std::uint8_t { udp, memory };

// `none` is for an address that has no IP part: one that is not set, or one end of a link in memory.
enum class Family : std::uint8_t { none, v4, v6 };

// Who can reach an address.
enum class Reach : std::uint8_t { this_machine, link_only, lan, vpn, internet };

struct Address {
    Family family = Family::none;
    std::array<std::uint8_t, 16> ip{};  // IPv4 uses the first four bytes.
    std::uint16_t port = 0;
    std::uint32_t scope = 0;  // The interface of a link-local IPv6 address.

    Via via = Via::udp;

    static constexpr Address in_memory() { return {.via = Via::memory}; }

    auto operator<=>(const Address&) const = default;

    // What per-address limits count: an IPv4 address, or the /64 that one IPv6 subscriber holds.
    Address subscriber() const;
    std::string ip_text() const;
    // With the port, as `parse_endpoint` reads it.
    std::string text() const;
};

// `interface` is the name of the network interface that holds the address.
Reach reach_of(const Address& address, std::string_view interface);

// A host that has yet to be looked up: a name or an IP address.
struct Endpoint {
    std::string host;
    std::uint16_t port = default_port;

    bool operator==(const Endpoint&) const = default;
    std::string text() const;
};

// Takes `host`, `host:port`, `[v6]`, `[v6]:port` and a bare IPv6 address, with any space around them,
// and each as a link.
Result<Endpoint> parse_endpoint(std::string_view text);

}  // namespace shrapnel::net
