// Why a connection ended or never began, in words for the player.
#pragma once

#include <string>

#include "net/connection/sealed.hpp"

namespace shrapnel::client {

struct DisconnectReason {
    // The kind decides what the player is offered next, such as a password prompt.
    enum class Kind : std::uint8_t {
        own_choice,
        needs_password,
        changed_key,
        other_version,
        no_answer,
        timed_out,
        server_stopped,     // A dedicated server, which may be started again.
        server_restarting,  // It has said that it will be back in a moment.
        server_busy,        // It is overloaded, and takes no new players for now.
        other
    };

    Kind kind = Kind::other;
    std::string message;

    // `server` is the address as the player gave it.
    static DisconnectReason no_answer(const net::Endpoint& server);
    static DisconnectReason no_websocket(std::string_view server);
    static DisconnectReason lookup_too_slow(const net::Endpoint& server);
    static DisconnectReason other_version(const net::Version& theirs, const net::Version& ours);
    static DisconnectReason changed_key(const net::Endpoint& server, const net::Key& known,
                                        const net::Key& offered);
    static DisconnectReason not_the_invited_key(const net::Endpoint& server, const net::Key& offered);
    // `successor` is that player's name, or empty if it is not known.
    static DisconnectReason cannot_follow(std::string_view successor, bool host_left, bool in_browser);
    static DisconnectReason closed(const net::Close& close);
    static DisconnectReason timed_out();
    static DisconnectReason protocol_error();
};

}  // namespace shrapnel::client
