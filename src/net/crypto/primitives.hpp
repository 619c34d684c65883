// Thin wrappers for the libsodium operations that the handshake and the connection use.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "engine/bytes.hpp"

namespace shrapnel::net {

using Key = std::array<std::uint8_t, 32>;

inline constexpr std::size_t tag_bytes = 16;

// Secrets drawn from a seed: a fresh one in the program, a fixed one in tests. Each draw replaces the seed,
// so earlier secrets cannot be worked out from a later state.
class Entropy {
public:
    explicit Entropy(const Key& seed);
    static Entropy from_system();

    Key key();
    std::uint32_t number();
    Entropy fork() { return Entropy{key()}; }

private:
    Key seed_;
};

// An X25519 key pair.
struct KeyPair {
    Key secret{};
    Key public_key{};

    static KeyPair from_secret(const Key& secret);
};

// Returns nothing for a point of low order, which would make the result known to everyone.
std::optional<Key> diffie_hellman(const Key& secret, const Key& public_key);

// A short form of a public key for people to compare.
std::string fingerprint(const Key& public_key);

Key sha256(ByteView first, ByteView second = {});
Key hmac_sha256(const Key& key, ByteView message);
bool equal_in_constant_time(ByteView a, ByteView b);

// ChaCha20-Poly1305 with Noise's nonce layout. `sealed` is `tag_bytes` longer than `plain`.
void seal(const Key& key, std::uint64_t nonce, ByteView associated, ByteView plain,
          std::span<std::uint8_t> sealed);
bool unseal(const Key& key, std::uint64_t nonce, ByteView associated, ByteView sealed,
            std::span<std::uint8_t> plain);

}  // namespace shrapnel::net
