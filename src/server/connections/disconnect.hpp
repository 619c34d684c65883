// The reason that a client is given when the server closes its connection.
#pragma once

#include "engine/text.hpp"
#include "net/connection/sealed.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::server {

inline net::Close close_reason(protocol::DisconnectCode code, std::string text = {}) {
    return {static_cast<std::uint8_t>(code), std::move(text)};
}

// Makes one line of an admin's text, short enough for a net::Close.
inline std::string clean_close_text(std::string_view text) {
    constexpr std::size_t max_characters = 250;
    return clean_line(text, max_characters, net::Close::max_text_bytes);
}

}  // namespace shrapnel::server
