#include "net/crypto/cpace.hpp"

#include <sodium.h>

#include <algorithm>
#include <cstdlib>

namespace shrapnel::net {
namespace {

constexpr std::string_view domain = "CPaceRistretto255";
constexpr std::string_view channel_name = "shrapnel";

// Concatenates the parts, each prefixed by its length in LEB128.
Bytes with_lengths(std::initializer_list<ByteView> parts) {
    Bytes joined;
    for (const ByteView part : parts) {
        std::size_t size = part.size();
        for (; size >= 0x80; size >>= 7) joined.push_back(static_cast<std::uint8_t>(size | 0x80));
        joined.push_back(static_cast<std::uint8_t>(size));
        append(joined, part);
    }
    return joined;
}

CpaceKey sha512(ByteView message) {
    CpaceKey digest{};
    crypto_hash_sha512(digest.data(), message.data(), message.size());
    return digest;
}

}  // namespace

Key cpace_generator(ByteView password, ByteView channel, ByteView session) {
    // Zeros fill the hash's first block, so that nothing an attacker chooses shares one with the password.
    constexpr std::size_t block = 128;
    const std::size_t used = with_lengths({bytes_of(domain), password}).size() + 1;
    const Bytes padding(block - std::min(used, block));
    Key generator{};
    crypto_core_ristretto255_from_hash(
        generator.data(),
        sha512(with_lengths({bytes_of(domain), password, padding, channel, session})).data());
    return generator;
}

std::optional<Key> cpace_multiply(const Key& scalar, const Key& point) {
    Key product{};
    if (crypto_scalarmult_ristretto255(product.data(), scalar.data(), point.data()) != 0) return std::nullopt;
    return product;
}

CpaceKey cpace_key(ByteView session, const Key& shared_point, const std::array<ByteView, 4>& transcript) {
    const std::string label = std::string{domain} + "_ISK";
    return sha512(with_lengths({bytes_of(label), session, shared_point, transcript[0], transcript[1],
                                transcript[2], transcript[3]}));
}

Cpace::Cpace(Role role, std::string_view password, const Key& session, Entropy& entropy)
    : role_{role}, session_{session}, scalar_{entropy.key()} {
    scalar_.back() &= 0x0f;  // 252 bits, as the draft samples them.
    const Key generator = cpace_generator(bytes_of(password), bytes_of(channel_name), session);
    const auto share = cpace_multiply(scalar_, generator);
    if (!share) std::abort();  // Only a scalar of zero fails.
    share_ = *share;
}

std::optional<PasswordProofs> Cpace::finish(const Key& peer_share) const {
    const auto shared = cpace_multiply(scalar_, peer_share);
    if (!shared) return std::nullopt;
    const bool initiator = role_ == Role::initiator;
    const Key key = sha256(cpace_key(
        session_, *shared, {initiator ? share_ : peer_share, {}, initiator ? peer_share : share_, {}}));
    return PasswordProofs{hmac_sha256(key, bytes_of("initiator")), hmac_sha256(key, bytes_of("responder"))};
}

}  // namespace shrapnel::net
