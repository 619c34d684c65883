#include "client/disconnect_reason.hpp"

#include "engine/text.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::client {

DisconnectReason DisconnectReason::no_answer(const net::Endpoint& server) {
    return {Kind::no_answer,
            fmt::format("No answer from {}. Check the address, that the host is running, and that UDP "
                        "port {} is open in its firewall and forwarded by its router.",
                        server.text(), server.port)};
}

DisconnectReason DisconnectReason::no_websocket(std::string_view server) {
    return {Kind::no_answer,
            fmt::format("No answer from {}. The host may have stopped, or your network is down. If this page "
                        "still loads, a proxy or a filter is blocking its WebSocket.",
                        server)};
}

DisconnectReason DisconnectReason::lookup_too_slow(const net::Endpoint& server) {
    return {Kind::no_answer,
            fmt::format("Looking up \"{}\" takes too long. Check your network, or use the IP address.",
                        server.host)};
}

DisconnectReason DisconnectReason::other_version(const net::Version& theirs, const net::Version& ours) {
    return {Kind::other_version,
            fmt::format(
                "The server runs version {} (protocol {}) and you run {} (protocol {}). {} needs to update.",
                theirs.release, theirs.protocol, ours.release, ours.protocol,
                theirs.protocol < ours.protocol ? "The server" : "Your game")};
}

DisconnectReason DisconnectReason::changed_key(const net::Endpoint& server, const net::Key& known,
                                               const net::Key& offered) {
    return {Kind::changed_key,
            fmt::format("The key of {} has changed from {} to {}. Either the host has reinstalled or changed "
                        "machines, or somebody else is posing as them.",
                        server.text(), net::fingerprint(known), net::fingerprint(offered))};
}

DisconnectReason DisconnectReason::not_the_invited_key(const net::Endpoint& server, const net::Key& offered) {
    return {Kind::other, fmt::format("The server at {} is not the one that the invite is for: it has the key "
                                     "{}. Ask the host for a new invite.",
                                     server.text(), net::fingerprint(offered))};
}

DisconnectReason DisconnectReason::cannot_follow(std::string_view successor, bool host_left,
                                                 bool in_browser) {
    return {host_left ? Kind::other : Kind::timed_out,
            fmt::format("{} {}, but you cannot follow: {}. Ask for a new invite; the new host may need to "
                        "open a port, or you both a VPN.",
                        host_left ? "The host left and handed the game to"
                                  : "The host stopped answering. The game may go on with",
                        successor.empty() ? "another player" : successor,
                        in_browser ? "a browser cannot reach that machine"
                                   : "the routers between you do not let you through")};
}

DisconnectReason DisconnectReason::closed(const net::Close& close) {
    using enum protocol::DisconnectCode;
    const std::string text =
        clean_line(close.text, protocol::max_chat_characters, net::Close::max_text_bytes);
    switch (protocol::DisconnectCode{close.code}) {
        case wrong_password: return {Kind::needs_password, "Wrong password."};
        case full: return {Kind::other, fmt::format("The server is full: it takes {} players.", text)};
        case address_limit:
            return {Kind::other,
                    fmt::format("The server takes only {} players from one address (sv_max_per_ip).", text)};
        case kicked: return {Kind::other, text.empty() ? "You were kicked." : "You were kicked: " + text};
        case misbehaved: return {Kind::other, "The server could not read what your game sent."};
        case replaced:
            return {Kind::other, "You joined again from another window while this one was cut off."};
        case timed_out:
            return {Kind::timed_out, "The server stopped hearing from you: the connection timed out."};
        case too_many_tries:
            return {Kind::needs_password, "Too many wrong passwords came from your address. Wait a moment."};
        case banned: return {Kind::other, "You are banned from this server " + text};
        case busy:
            return {Kind::server_busy,
                    "The server is overloaded and takes no new players for now. Try again in a minute."};
        case restarting: return {Kind::server_restarting, text};
        case members_only:
        case left:
        case moved:
        case shut_down: break;
    }
    return {Kind::other, text.empty() ? "The server closed the connection." : text};
}

DisconnectReason DisconnectReason::timed_out() {
    return {Kind::timed_out, "The connection timed out: the server stopped answering."};
}

DisconnectReason DisconnectReason::protocol_error() {
    return {Kind::other, "The server sent something that this game cannot read."};
}

}  // namespace shrapnel::client
