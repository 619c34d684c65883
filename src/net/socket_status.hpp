// The state of a socket that has a connection of its own, such as a WebSocket.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/time.hpp"

namespace shrapnel::net {

struct SocketStatus {
    enum class State : std::uint8_t { closed, opening, open };

    State state = State::closed;
    std::optional<Time> last_received{};  // Empty until this connection has delivered something.
};

}  // namespace shrapnel::net
