// The rule for players' names. A name stands unquoted in commands, in the log and in front of chat, so it
// must not read as anything else that can stand there.
#pragma once

#include <string>
#include <string_view>

namespace shrapnel::server {

// Whether the first word of `text` looks like an id, an IPv4 address or range, or the start of a key.
bool starts_like_a_target(std::string_view text);

// Returns the nearest name to `wanted` that is allowed, and fits the protocol's limits with `spare`
// characters left over.
//
//     chat: Alice  ->  chat_ Alice    A colon ends the label of a log line and the speaker of a chat line.
//     3 Musketeers ->  _3 Musketeers  `kick 3 Musketeers` kicks player 3.
//     [Server]     ->  Not [Server]   The server speaks as "Server".
std::string allowed_name(std::string_view wanted, std::size_t spare);

}  // namespace shrapnel::server
