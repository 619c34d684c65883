// Keeps a player in the match over a transport that can break, such as a WebSocket.
//
// A session belongs to its keys and not to a socket. So a socket that has closed or gone silent is first
// replaced, and the server moves the session to the new one, as it does when a UDP address changes. Only if
// the server no longer knows the session does the player join anew, and then the key restores the score.
#pragma once

#include "client/disconnect_reason.hpp"
#include "client/retry.hpp"
#include "engine/measure/stall_detector.hpp"
#include "net/socket_status.hpp"

namespace shrapnel::client {

// One object lasts from the player's choice to join until the player leaves or is turned away.
class Reconnection {
public:
    static constexpr Duration retry_interval = 1s;
    static constexpr Duration open_timeout = 5s;
    // A new connection recovers from an outage sooner than TCP's retransmissions do.
    static constexpr Duration silence_timeout = 3s;
    // A server that can be reached, and does not answer for this long, has forgotten the session.
    static constexpr Duration resume_timeout = 2s;

    enum class Step : std::uint8_t { none, replace_socket, end_session };

    // The first socket is opened at `now`.
    explicit Reconnection(Time now) : socket_begun_{now} {}

    // Call often. `joined` says whether the present session has been let in.
    Step update(Time now, const net::SocketStatus& socket, bool joined);
    // Call when the match has moved to another host, whose socket is open already.
    void change_socket(Time now);
    // Call when a session has ended. If this returns true, join again on a new socket.
    bool should_rejoin(Time now, const DisconnectReason& reason);

    // Whether a session has been lost, and no other has been let in since.
    bool rejoining() const { return retry_.loss().has_value(); }
    // How often the server has been reached again since the player was first let in.
    std::uint64_t reconnects() const { return reconnects_; }

private:
    void begin_socket(Time now);

    StallDetector stalls_;
    Time socket_begun_;
    std::optional<Time> unanswered_since_;  // When the first of the sockets that have had no answer opened.
    bool answered_ = false;                 // On the present socket.
    bool ever_joined_ = false;
    Retry retry_;
    std::uint64_t reconnects_ = 0;
};

}  // namespace shrapnel::client
