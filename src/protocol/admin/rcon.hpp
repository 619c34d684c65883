// The packets of Source RCON.
#pragma once

#include <optional>

#include "engine/bytes.hpp"
#include "engine/result.hpp"

namespace shrapnel::protocol {

struct RconPacket {
    static constexpr std::size_t max_body_bytes = 4096;
    // From a server, the type `command` is the authentication response.
    enum Type : std::uint32_t { response = 0, command = 2, password = 3 };
    static constexpr std::uint32_t refused_id = UINT32_MAX;

    std::uint32_t id = 0;
    std::uint32_t type = response;
    std::string body;

    bool operator==(const RconPacket&) const = default;
};

// The longest start of `text` that has at most `max_bytes` and splits no character. `max_bytes` is at
// least 4.
std::string_view utf8_prefix(std::string_view text, std::size_t max_bytes);

// A body of over `body_bytes` becomes several packets. At the protocol's own limit each of them is filled,
// even if that splits a character, because some clients take a shorter packet for the last. Below it they are
// cut between characters.
Bytes encode(const RconPacket& packet, std::size_t body_bytes = RconPacket::max_body_bytes);
// Removes and returns the first packet in `stream`. Returns nothing while that packet is incomplete.
Result<std::optional<RconPacket>> take_rcon_packet(Bytes& stream);

}  // namespace shrapnel::protocol
