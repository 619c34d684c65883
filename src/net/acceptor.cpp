#include "net/acceptor.hpp"

namespace shrapnel::net {

Acceptor::Acceptor(Version version, const KeyPair& identity, Entropy entropy)
    : version_{std::move(version)}, identity_{identity}, entropy_{entropy}, cookie_key_{entropy_.key()} {}

std::optional<Connection> Acceptor::receive(Time now, const Datagram& datagram, Outbox& outbox) {
    expire(now);
    const ByteView bytes = datagram.packet.view();
    bool accepted = false;
    if (const auto hello = unpack<Hello>(bytes)) {
        accepted = on_hello(now, datagram.peer, *hello, outbox);
    } else if (const auto opening = unpack<Opening>(bytes)) {
        accepted = on_opening(now, datagram.peer, *opening, outbox);
    } else if (const auto finish = unpack<Finish>(bytes)) {
        if (auto connection = on_finish(now, datagram.peer, *finish)) return connection;
    }
    if (!accepted) ++refused_;
    return std::nullopt;
}

bool Acceptor::on_hello(Time now, const Address& from, const Hello& hello, Outbox& outbox) const {
    if (hello.magic != Hello::shrapnel) return false;
    if (version_.speaks(hello.protocol)) {
        outbox.push_back(
            {from, pack(Challenge{hello.token, cookie(now, from, hello.token, hello.protocol)})});
        return true;
    }
    OtherVersion refusal{.token = hello.token, .asked = hello.protocol, .protocol = version_.protocol};
    std::ranges::copy(version_.release.substr(0, refusal.release.size()), refusal.release.begin());
    outbox.push_back({from, pack(refusal)});
    return false;
}

bool Acceptor::on_opening(Time now, const Address& from, const Opening& opening, Outbox& outbox) {
    const auto protocol = protocol_of(now, from, opening);
    if (!protocol) return false;
    if (!handshakes_.contains(opening.cookie) && !begin(now, from, opening, *protocol)) return false;
    const Handshake& handshake = handshakes_.at(opening.cookie);
    if (handshake.tries_left > 0) outbox.push_back({from, pack(handshake.reply)});
    return handshake.tries_left > 0;
}

// An Opening does not name its protocol, but its cookie was made for one. Returns nothing for a false cookie.
std::optional<std::uint16_t> Acceptor::protocol_of(Time now, const Address& from,
                                                   const Opening& opening) const {
    for (int number = version_.protocol; number >= version_.oldest_protocol; --number) {
        const auto protocol = static_cast<std::uint16_t>(number);
        for (const Time when : {now, now - cookie_epoch}) {
            if (equal_in_constant_time(opening.cookie, cookie(when, from, opening.token, protocol)))
                return protocol;
        }
    }
    return std::nullopt;
}

bool Acceptor::begin(Time now, const Address& from, const Opening& opening, std::uint16_t protocol) {
    const auto begun = handshakes_by_subscriber_.find(from.subscriber());
    const bool limited = per_address_ > 0 && from.via != Via::memory;
    if (limited && begun != handshakes_by_subscriber_.end() && begun->second >= per_address_) return false;
    if (handshakes_.size() >= max_handshakes || !key_agreements_.allow(now)) return false;

    const std::string prologue = noise_prologue(protocol);
    Handshake handshake{.address = from,
                        .protocol = protocol,
                        .expires = now + 2 * cookie_epoch,
                        .noise = {Role::responder, identity_, entropy_.key(), bytes_of(prologue)},
                        .id = entropy_.number(),
                        .reply = {.token = opening.token}};
    handshake.noise.read(opening.noise);
    if (const auto reply = handshake.noise.write(encode(ReplyPayload{handshake.id}))) {
        std::ranges::copy(*reply, handshake.reply.noise.begin());
    } else {
        handshake.tries_left = 0;
    }
    handshakes_.emplace(opening.cookie, handshake);
    oldest_first_.push_back(opening.cookie);
    ++handshakes_by_subscriber_[from.subscriber()];
    return true;
}

std::optional<Connection> Acceptor::on_finish(Time now, const Address& from, const Finish& finish) {
    const auto found = handshakes_.find(finish.cookie);
    if (found == handshakes_.end()) return std::nullopt;
    Handshake& handshake = found->second;
    if (handshake.address != from || handshake.tries_left == 0) return std::nullopt;
    --handshake.tries_left;
    if (!handshake.noise.read(finish.noise)) return std::nullopt;
    handshake.tries_left = 0;
    return Connection{now,  Role::responder, handshake.id,      handshake.noise.split(),
                      from, entropy_.fork(), handshake.protocol};
}

// A cookie is a MAC of the epoch, the token, the protocol and the address, so the server can check it without
// having stored it. Only a client that receives at `address` can learn it.
Cookie Acceptor::cookie(Time when, const Address& address, Token token, std::uint16_t protocol) const {
    auto epoch = static_cast<std::uint32_t>(when.time_since_epoch() / cookie_epoch);
    Address fields = address;
    std::array<std::uint8_t, 29> message{};
    BitWriter writer{message};
    writer.whole(epoch);
    writer.whole(token);
    writer.whole(protocol);
    writer.bytes(fields.ip);
    writer.whole(fields.port);
    writer.choice(fields.family, Family::v6);

    Cookie result{};
    std::copy_n(hmac_sha256(cookie_key_, message).begin(), result.size(), result.begin());
    return result;
}

void Acceptor::expire(Time now) {
    while (!oldest_first_.empty() && handshakes_.at(oldest_first_.front()).expires <= now) {
        const Address subscriber = handshakes_.extract(oldest_first_.front()).mapped().address.subscriber();
        if (--handshakes_by_subscriber_[subscriber] == 0) handshakes_by_subscriber_.erase(subscriber);
        oldest_first_.pop_front();
    }
}

}  // namespace shrapnel::net
