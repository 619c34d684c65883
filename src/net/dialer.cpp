#include "net/dialer.hpp"

#include "engine/text.hpp"

namespace shrapnel::net {

Dialer::Dialer(Time now, std::uint16_t protocol, const KeyPair& identity, Entropy entropy,
               std::vector<Address> candidates)
    : protocol_{protocol},
      identity_{identity},
      entropy_{entropy},
      candidates_{std::move(candidates)},
      first_token_{entropy_.number()},
      next_send_{now} {}

std::optional<Connection> Dialer::receive(Time now, ByteView bytes) {
    if (const auto reply = unpack<Reply>(bytes)) return on_reply(now, *reply);
    if (resent_) return std::nullopt;
    if (const auto challenge = unpack<Challenge>(bytes)) on_challenge(now, *challenge);
    // A refusal that does not echo our version answers a Hello that was damaged in transit, and is ignored.
    if (const auto refusal = unpack<OtherVersion>(bytes);
        refusal && candidate_of(refusal->token) && refusal->asked == protocol_) {
        const std::string release{refusal->release.begin(), refusal->release.end()};
        other_version_ = {refusal->protocol, clean_line(release, release.size(), release.size())};
    }
    return std::nullopt;
}

void Dialer::update(Time now, Outbox& outbox) {
    if (noise_ && now - challenged_at_ > restart_timeout) {
        noise_.reset();
        resent_.reset();
        first_token_ = entropy_.number();
    }
    if (now < next_send_) return;
    next_send_ = now + resend_interval;
    if (resent_) {
        outbox.push_back(*resent_);
        return;
    }
    const std::size_t index = hellos_sent_++ % candidates_.size();
    outbox.push_back({candidates_[index],
                      pack(Hello{.token = first_token_ + static_cast<Token>(index), .protocol = protocol_})});
}

std::optional<std::size_t> Dialer::candidate_of(Token token) const {
    const Token index = token - first_token_;
    if (index >= candidates_.size()) return std::nullopt;
    return index;
}

void Dialer::on_challenge(Time now, const Challenge& challenge) {
    const auto candidate = candidate_of(challenge.token);
    if (!candidate) return;
    const std::string prologue = noise_prologue(protocol_);
    NoiseHandshake& noise = noise_.emplace(Role::initiator, identity_, entropy_.key(), bytes_of(prologue));
    Opening opening{challenge.token, challenge.cookie};
    std::ranges::copy(noise.write({}).value_or(Bytes{}), opening.noise.begin());
    cookie_ = challenge.cookie;
    resent_ = {candidates_[*candidate], pack(opening)};
    challenged_at_ = now;
    next_send_ = now;
}

std::optional<Connection> Dialer::on_reply(Time now, const Reply& reply) {
    if (!noise_ || !resent_ || !candidate_of(reply.token)) return std::nullopt;
    NoiseHandshake noise = *noise_;
    const auto payload = decode<ReplyPayload>(noise.read(reply.noise).value_or(Bytes{}));
    const auto last = payload ? noise.write({}) : std::nullopt;
    if (!payload || !last) return std::nullopt;

    Finish finish{cookie_};
    std::ranges::copy(*last, finish.noise.begin());
    resent_->packet = pack(finish);
    next_send_ = now;
    noise_.reset();
    return Connection{now, Role::initiator, payload->id, noise.split(), resent_->peer, entropy_.fork()};
}

}  // namespace shrapnel::net
