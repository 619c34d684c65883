// The reason that a client is given when the server closes its connection.
#pragma once

#include "engine/text.hpp"
#include "net/connection/sealed.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::server {

inline net::Close close_reason(protocol::DisconnectCode code, std::string text = {}) {
    return {static_cast<std::uint8_t>(code), std::move(text)};
}

// Sends a client on to the server that hosts the match now. One of protocol 2 cannot follow, and is told
// where to go.
inline net::Close close_as_moved(const net::Connection& connection, const protocol::HostAddress& host) {
    if (connection.protocol() > 2) {
        const Bytes address = net::encode(host);
        return close_reason(protocol::DisconnectCode::moved, {address.begin(), address.end()});
    }
    return close_reason(protocol::DisconnectCode::shut_down,
                        fmt::format("The game has a new host, and your version cannot follow by itself. Join "
                                    "{}, or ask for the new invite.",
                                    host.addresses.front().text()));
}

// For a client whose protocol is too old for the match.
inline net::Close close_as_too_old(game::ModeId mode) {
    return close_reason(protocol::DisconnectCode::shut_down,
                        fmt::format("This match ({}) needs a newer Shrapnel than yours. Upgrade, or ask the "
                                    "host for the browser link.",
                                    row_of(mode).title));
}

// Makes one line of an admin's text, short enough for a net::Close.
inline std::string clean_close_text(std::string_view text) {
    constexpr std::size_t max_characters = 250;
    return clean_line(text, max_characters, net::Close::max_text_bytes);
}

}  // namespace shrapnel::server
