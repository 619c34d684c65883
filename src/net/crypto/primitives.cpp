#include "net/crypto/primitives.hpp"

#include <sodium.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdlib>
#include <cstring>

namespace shrapnel::net {
namespace {

// sodium_init may be called any number of times. It picks the fastest code for this CPU.
void start_sodium() {
    if (sodium_init() < 0) std::abort();
}

// Four zeros, and then the number with its low byte first.
std::array<std::uint8_t, 12> nonce_bytes(std::uint64_t nonce) {
    const std::uint64_t stored =
        std::endian::native == std::endian::little ? nonce : __builtin_bswap64(nonce);
    std::array<std::uint8_t, 12> bytes{};
    std::memcpy(&bytes[4], &stored, sizeof stored);
    return bytes;
}

}  // namespace

Entropy::Entropy(const Key& seed) : seed_{seed} {
    start_sodium();
}

Entropy Entropy::from_system() {
    start_sodium();
    Key seed{};
    randombytes_buf(seed.data(), seed.size());
    return Entropy{seed};
}

Key Entropy::key() {
    std::array<Key, 2> drawn{};
    randombytes_buf_deterministic(drawn.data(), sizeof drawn, seed_.data());
    seed_ = drawn[0];
    return drawn[1];
}

std::uint32_t Entropy::number() {
    const Key drawn = key();
    return std::uint32_t{drawn[0]} << 24 | std::uint32_t{drawn[1]} << 16 | std::uint32_t{drawn[2]} << 8 |
           drawn[3];
}

KeyPair KeyPair::from_secret(const Key& secret) {
    KeyPair pair{secret};
    crypto_scalarmult_base(pair.public_key.data(), secret.data());
    return pair;
}

std::optional<Key> diffie_hellman(const Key& secret, const Key& public_key) {
    Key shared{};
    if (crypto_scalarmult(shared.data(), secret.data(), public_key.data()) != 0) return std::nullopt;
    return shared;
}

std::string fingerprint(const Key& public_key) {
    const Key digest = sha256(public_key);
    std::string text;
    for (std::size_t at = 0; at < 12; at += 2)
        text += (at > 0 ? "-" : "") + to_hex(ByteView{digest}.subspan(at, 2));
    return text;
}

Key sha256(ByteView first, ByteView second) {
    crypto_hash_sha256_state state{};
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, first.data(), first.size());
    crypto_hash_sha256_update(&state, second.data(), second.size());
    Key digest{};
    crypto_hash_sha256_final(&state, digest.data());
    return digest;
}

Key hmac_sha256(const Key& key, ByteView message) {
    Key digest{};
    crypto_auth_hmacsha256(digest.data(), message.data(), message.size(), key.data());
    return digest;
}

bool equal_in_constant_time(ByteView a, ByteView b) {
    return a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

void seal(const Key& key, std::uint64_t nonce, ByteView associated, ByteView plain,
          std::span<std::uint8_t> sealed) {
    assert(sealed.size() == plain.size() + tag_bytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed.data(), nullptr, plain.data(), plain.size(),
                                              associated.data(), associated.size(), nullptr,
                                              nonce_bytes(nonce).data(), key.data());
}

bool unseal(const Key& key, std::uint64_t nonce, ByteView associated, ByteView sealed,
            std::span<std::uint8_t> plain) {
    assert(sealed.size() == plain.size() + tag_bytes);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, sealed.data(),
                                                     sealed.size(), associated.data(), associated.size(),
                                                     nonce_bytes(nonce).data(), key.data()) == 0;
}

}  // namespace shrapnel::net
