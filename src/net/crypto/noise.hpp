// The handshake Noise_XX_25519_ChaChaPoly_SHA256:
//
//   -> e
//   <- e, ee, s, es
//   -> s, se
#pragma once

#include <optional>

#include "net/crypto/primitives.hpp"

namespace shrapnel::net {

enum class Role : std::uint8_t { initiator, responder };

// The result of a finished handshake.
struct SessionKeys {
    Key sending{};
    Key receiving{};
    Key handshake_hash{};
    Key peer{};  // The peer's static public key.
};

// The two sides take turns to `write` and `read`, the initiator first. A call that fails changes nothing, so
// a damaged or forged message does not spoil the handshake for the real one.
class NoiseHandshake {
public:
    NoiseHandshake(Role role, const KeyPair& identity, const Key& ephemeral_secret, ByteView prologue);

    std::optional<Bytes> write(ByteView payload);
    std::optional<Bytes> read(ByteView message);
    // Known to the initiator once it has read the second message.
    const Key& peer_key() const { return peer_identity_; }
    // Derives the session keys. Call it after the third message.
    SessionKeys split() const;

private:
    enum class Token : std::uint8_t { e, s, ee, es, se };

    std::span<const Token> pattern() const;
    bool write_token(Token token, Bytes& message);
    bool read_token(Token token, ByteView& rest);
    bool mix_secret(Token token);
    void mix_hash(ByteView data) { hash_ = sha256(hash_, data); }
    Bytes encrypt_and_hash(ByteView plain);
    std::optional<Bytes> decrypt_and_hash(ByteView sealed);

    Role role_;
    int messages_ = 0;
    KeyPair identity_;
    KeyPair ephemeral_;
    Key peer_identity_{};
    Key peer_ephemeral_{};
    Key chain_{};
    Key hash_{};
    std::optional<Key> cipher_;
    std::uint64_t nonce_ = 0;
};

}  // namespace shrapnel::net
