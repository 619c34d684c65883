// The rules of the game's TCP port, which the browser client and RCON share.
#pragma once

#include <optional>
#include <span>

#include "engine/bytes.hpp"
#include "net/address.hpp"

namespace shrapnel::net {

// Whether a socket that is bound to `bound` takes connections that arrive at `local`. Ports are not compared.
bool takes_connections_to(const Address& bound, const Address& local);

inline constexpr std::size_t bytes_to_tell_http = 4;
// An HTTP request opens with a word in capitals. An RCON packet opens with a length whose high bytes are
// zero.
bool opens_like_http(std::span<const std::uint8_t, bytes_to_tell_http> first_bytes);

struct ConnectionLimits {
    std::size_t total = 0;
    std::size_t per_address = 0;  // Zero is no limit.
};

struct OpenConnection {
    Address peer;
    bool in_use = false;  // It carries a player's datagrams or RCON, and is never closed to make room.
};

struct ConnectionVerdict {
    bool admitted = true;
    std::optional<std::size_t> close;  // The index of the connection that must make room.
};

// Decides on a new connection from `peer`. `open` lists the others, the oldest first. At a limit the newcomer
// pushes out the oldest connection that is not in use, from the address that has the most of those. So
// connections that only stall cannot keep anybody out.
ConnectionVerdict check_limits(const Address& peer, std::span<const OpenConnection> open,
                               const ConnectionLimits& limits);

}  // namespace shrapnel::net
