// The link that a host gives to friends: every address of the server, and the fingerprint of its key.
//
//   shrapnel://203.0.113.7:27777?key=00112233445566778899aabb+[2001:db8::7]:27777+192.168.1.20:27777
//              best address          fingerprint              the other addresses
//
// `parse_endpoint` ignores all from the question mark on, and so reads the best address. The key comes before
// the other addresses, so a link that loses its end keeps its key. With no key, the others follow `?also=`.
// No character of the link needs quoting in bash, cmd.exe or the console.
#pragma once

#include <optional>
#include <vector>

#include "net/address.hpp"
#include "net/crypto/primitives.hpp"

namespace shrapnel::net {

// The bytes that `fingerprint` prints.
using Fingerprint = std::array<std::uint8_t, 12>;

Fingerprint fingerprint_of(const Key& public_key);

struct Invite {
    static constexpr std::size_t max_endpoints = 8;

    std::vector<Endpoint> endpoints;  // At least one, the best first.
    std::optional<Fingerprint> key{};

    std::string text() const;
    bool operator==(const Invite&) const = default;
};

// Accepts a link, and also whatever `parse_endpoint` does, which gives one endpoint and no key. A link whose
// key is cut short or damaged is refused.
Result<Invite> parse_invite(std::string_view pasted);

}  // namespace shrapnel::net
