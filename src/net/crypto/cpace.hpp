// CPace on ristretto255 with SHA-512 (draft-irtf-cfrg-cpace): two sides prove that they hold the same
// password. A wrong party learns only that its one guess was wrong, and a listener learns nothing.
#pragma once

#include <optional>
#include <string_view>

#include "net/crypto/noise.hpp"

namespace shrapnel::net {

// What each side sends to show that it reached the same key.
struct PasswordProofs {
    Key initiator{};
    Key responder{};
};

class Cpace {
public:
    // `session` is the handshake hash, so a proof is worthless on any other connection.
    Cpace(Role role, std::string_view password, const Key& session, Entropy& entropy);

    const Key& share() const { return share_; }
    // Returns nothing if the peer's share is not a valid point, or is the identity element.
    std::optional<PasswordProofs> finish(const Key& peer_share) const;

private:
    Role role_;
    Key session_;
    Key scalar_{};
    Key share_{};
};

using CpaceKey = std::array<std::uint8_t, 64>;

// The draft's three steps, with all of their inputs. A transcript is each side's share and
// associated data, the initiator's first.
Key cpace_generator(ByteView password, ByteView channel, ByteView session);
// Returns nothing if `point` is not a valid point, or the product is the identity element.
std::optional<Key> cpace_multiply(const Key& scalar, const Key& point);
CpaceKey cpace_key(ByteView session, const Key& shared_point, const std::array<ByteView, 4>& transcript);

}  // namespace shrapnel::net
