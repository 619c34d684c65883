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

// A body that is too long becomes several packets, cut between characters.
Bytes encode(const RconPacket& packet);
// Removes and returns the first packet in `stream`. Returns nothing while that packet is incomplete.
Result<std::optional<RconPacket>> take_rcon_packet(Bytes& stream);

}  // namespace shrapnel::protocol
