#include "net/crypto/noise.hpp"

#include <algorithm>
#include <cassert>

namespace shrapnel::net {
namespace {

// HKDF with two outputs. libsodium 1.0.18 has none of its own.
std::pair<Key, Key> derive(const Key& chain, ByteView material) {
    const Key extracted = hmac_sha256(chain, material);
    Bytes block{1};
    const Key first = hmac_sha256(extracted, block);
    block.assign(first.begin(), first.end());
    block.push_back(2);
    return {first, hmac_sha256(extracted, block)};
}

}  // namespace

NoiseHandshake::NoiseHandshake(Role role, const KeyPair& identity, const Key& ephemeral_secret,
                               ByteView prologue)
    : role_{role}, identity_{identity}, ephemeral_{KeyPair::from_secret(ephemeral_secret)} {
    // Noise uses a protocol name that fits the hash's length as the first hash, without hashing it.
    constexpr std::string_view name = "Noise_XX_25519_ChaChaPoly_SHA256";
    static_assert(name.size() == sizeof(Key));
    std::ranges::copy(bytes_of(name), hash_.begin());
    chain_ = hash_;
    mix_hash(prologue);
}

std::span<const NoiseHandshake::Token> NoiseHandshake::pattern() const {
    using enum Token;
    static constexpr std::array first{e};
    static constexpr std::array second{e, ee, s, es};
    static constexpr std::array third{s, se};
    assert(messages_ < 3);
    if (messages_ == 0) return first;
    if (messages_ == 1) return second;
    return third;
}

std::optional<Bytes> NoiseHandshake::write(ByteView payload) {
    NoiseHandshake next = *this;
    Bytes message;
    for (const Token token : pattern()) {
        if (!next.write_token(token, message)) return std::nullopt;
    }
    append(message, next.encrypt_and_hash(payload));
    ++next.messages_;
    *this = next;
    return message;
}

std::optional<Bytes> NoiseHandshake::read(ByteView message) {
    NoiseHandshake next = *this;
    for (const Token token : pattern()) {
        if (!next.read_token(token, message)) return std::nullopt;
    }
    auto payload = next.decrypt_and_hash(message);
    ++next.messages_;
    if (payload) *this = next;
    return payload;
}

SessionKeys NoiseHandshake::split() const {
    assert(messages_ == 3);
    const auto [to_responder, to_initiator] = derive(chain_, {});
    if (role_ == Role::initiator) return {to_responder, to_initiator, hash_, peer_identity_};
    return {to_initiator, to_responder, hash_, peer_identity_};
}

bool NoiseHandshake::write_token(Token token, Bytes& message) {
    if (token == Token::e) {
        append(message, ephemeral_.public_key);
        mix_hash(ephemeral_.public_key);
    } else if (token == Token::s) {
        append(message, encrypt_and_hash(identity_.public_key));
    } else {
        return mix_secret(token);
    }
    return true;
}

bool NoiseHandshake::read_token(Token token, ByteView& rest) {
    if (token != Token::e && token != Token::s) return mix_secret(token);
    const std::size_t size = sizeof(Key) + (token == Token::s ? tag_bytes : 0);
    if (rest.size() < size) return false;
    const ByteView field = rest.first(size);
    rest = rest.subspan(size);
    if (token == Token::e) {
        std::ranges::copy(field, peer_ephemeral_.begin());
        mix_hash(field);
        return true;
    }
    const auto key = decrypt_and_hash(field);
    if (key) std::ranges::copy(*key, peer_identity_.begin());
    return key.has_value();
}

// A token's first letter names the initiator's key and its second the responder's.
bool NoiseHandshake::mix_secret(Token token) {
    const bool initiator = role_ == Role::initiator;
    const bool own_static = token == (initiator ? Token::se : Token::es);
    const bool peer_static = token == (initiator ? Token::es : Token::se);
    const auto shared = diffie_hellman(own_static ? identity_.secret : ephemeral_.secret,
                                       peer_static ? peer_identity_ : peer_ephemeral_);
    if (!shared) return false;
    const auto [chain, cipher] = derive(chain_, *shared);
    chain_ = chain;
    cipher_ = cipher;
    nonce_ = 0;
    return true;
}

Bytes NoiseHandshake::encrypt_and_hash(ByteView plain) {
    Bytes sealed(plain.begin(), plain.end());
    if (cipher_) {
        sealed.resize(plain.size() + tag_bytes);
        seal(*cipher_, nonce_++, hash_, plain, sealed);
    }
    mix_hash(sealed);
    return sealed;
}

std::optional<Bytes> NoiseHandshake::decrypt_and_hash(ByteView sealed) {
    Bytes plain(sealed.begin(), sealed.end());
    if (cipher_) {
        if (sealed.size() < tag_bytes) return std::nullopt;
        plain.resize(sealed.size() - tag_bytes);
        if (!unseal(*cipher_, nonce_++, hash_, sealed, plain)) return std::nullopt;
    }
    mix_hash(sealed);
    return plain;
}

}  // namespace shrapnel::net
