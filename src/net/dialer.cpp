#include "net/dialer.hpp"

#include <algorithm>

#include "engine/text.hpp"

namespace shrapnel::net {

Dialer::Dialer(Time now, Version version, const KeyPair& identity, Entropy entropy,
               std::span<const Address> candidates, KeyCheck accepts)
    : version_{std::move(version)},
      identity_{identity},
      entropy_{entropy},
      accepts_{std::move(accepts)},
      first_token_{entropy_.number()},
      began_{now},
      next_send_{now} {
    add(candidates);
}

void Dialer::add(std::span<const Address> candidates) {
    for (const Address& address : candidates) {
        if (candidates_.size() == max_candidates ||
            std::ranges::count(candidates_, address, &Candidate::address) > 0)
            continue;
        candidates_.push_back({.address = address, .protocol = version_.protocol});
        if (!resent_) next_send_ = began_;
    }
}

std::optional<Connection> Dialer::receive(Time now, ByteView bytes) {
    if (const auto reply = unpack<Reply>(bytes)) return on_reply(now, *reply);
    if (resent_) return std::nullopt;
    if (const auto challenge = unpack<Challenge>(bytes)) on_challenge(now, *challenge);
    if (const auto refusal = unpack<OtherVersion>(bytes)) on_other_version(now, *refusal);
    return std::nullopt;
}

void Dialer::update(Time now, Outbox& outbox) {
    if (noise_ && now - challenged_at_ > restart_timeout) restart();
    if (now < next_send_) return;
    next_send_ = now + (resent_ || now - began_ < eager_time ? resend_interval : patient_interval);
    if (resent_) {
        outbox.push_back(*resent_);
        return;
    }
    for (Token token = first_token_; const Candidate& candidate : candidates_) {
        const Hello hello{.token = token++, .protocol = candidate.protocol};
        if (!candidate.ruled_out) outbox.push_back({candidate.address, pack(hello)});
    }
}

std::optional<Dialer::Stranger> Dialer::stranger(Time now) const {
    if (!stranger_ || resent_) return std::nullopt;
    const bool others_may_answer = now - stranger_answered_ < wait_after_stranger &&
                                   !std::ranges::all_of(candidates_, &Candidate::ruled_out);
    return others_may_answer ? std::nullopt : stranger_;
}

Dialer::Candidate* Dialer::candidate_of(Token token) {
    const Token index = token - first_token_;
    return index < candidates_.size() && !candidates_[index].ruled_out ? &candidates_[index] : nullptr;
}

void Dialer::on_other_version(Time now, const OtherVersion& refusal) {
    Candidate* candidate = candidate_of(refusal.token);
    // A refusal that does not echo our version answers a Hello that was damaged in transit, and is ignored.
    if (!candidate || refusal.asked != candidate->protocol) return;
    if (refusal.protocol < candidate->protocol && version_.speaks(refusal.protocol)) {
        candidate->protocol = refusal.protocol;
        next_send_ = now;
        return;
    }
    const std::string release{refusal.release.begin(), refusal.release.end()};
    rule_out(now, *candidate, Version{refusal.protocol, clean_line(release, release.size(), release.size())});
}

void Dialer::on_challenge(Time now, const Challenge& challenge) {
    const Candidate* candidate = candidate_of(challenge.token);
    if (!candidate) return;
    const std::string prologue = noise_prologue(candidate->protocol);
    NoiseHandshake& noise = noise_.emplace(Role::initiator, identity_, entropy_.key(), bytes_of(prologue));
    Opening opening{challenge.token, challenge.cookie};
    std::ranges::copy(noise.write({}).value_or(Bytes{}), opening.noise.begin());
    cookie_ = challenge.cookie;
    resent_ = {candidate->address, pack(opening)};
    challenged_at_ = now;
    next_send_ = now;
}

std::optional<Connection> Dialer::on_reply(Time now, const Reply& reply) {
    Candidate* candidate = candidate_of(reply.token);
    if (!noise_ || !resent_ || !candidate || candidate->address != resent_->peer) return std::nullopt;
    NoiseHandshake noise = *noise_;
    const auto payload = decode<ReplyPayload>(noise.read(reply.noise).value_or(Bytes{}));
    const auto last = payload ? noise.write({}) : std::nullopt;
    if (!payload || !last) return std::nullopt;
    next_send_ = now;
    if (accepts_ && !accepts_(noise.peer_key())) {
        rule_out(now, *candidate, noise.peer_key());
        restart();
        return std::nullopt;
    }
    Finish finish{cookie_};
    std::ranges::copy(*last, finish.noise.begin());
    resent_->packet = pack(finish);
    noise_.reset();
    return Connection{now,           Role::initiator, payload->id,        noise.split(),
                      resent_->peer, entropy_.fork(), candidate->protocol};
}

void Dialer::rule_out(Time now, Candidate& candidate, Stranger stranger) {
    candidate.ruled_out = true;
    if (stranger_) return;
    stranger_ = std::move(stranger);
    stranger_answered_ = now;
}

void Dialer::restart() {
    noise_.reset();
    resent_.reset();
    first_token_ = entropy_.number();
}

}  // namespace shrapnel::net
