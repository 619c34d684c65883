#include "server/sessions/gate.hpp"

namespace shrapnel::server {

using protocol::DisconnectCode;

net::Close farewell(DisconnectCode code, std::string text) {
    return {static_cast<std::uint8_t>(code), std::move(text)};
}

bool PasswordThrottle::may_try(Time now, const net::Address& address) const {
    const auto record = records_.find(address.subscriber());
    return record == records_.end() || now >= record->second.until;
}

void PasswordThrottle::note_wrong(Time now, const net::Address& address) {
    constexpr std::size_t max_records = 4096;
    constexpr Duration forgiven_after = 10min;
    if (records_.size() == max_records) {
        records_.erase(
            std::ranges::min_element(records_, {}, [](const auto& entry) { return entry.second.until; }));
    }
    Record& record = records_[address.subscriber()];
    if (now - record.until > forgiven_after) record.delay = {};
    record.delay = std::clamp<Duration>(record.delay * 2, 1s, 4s);
    record.until = now + record.delay;
}

Gate::Gate(net::Version version, const net::KeyPair& identity, net::Entropy entropy, Log& log)
    : entropy_{entropy}, acceptor_{std::move(version), identity, entropy_.fork()}, log_{log} {}

void Gate::receive(Time now, const net::Datagram& datagram, net::Outbox& outbox) {
    if (const auto header = net::SealedHeader::of(datagram.packet.view())) {
        const auto visitor = visitors_.find(header->id);
        if (visitor == visitors_.end() || !visitor->second.connection.receive(now, datagram, outbox))
            ++refused_;
    } else if (auto connection = acceptor_.receive(now, datagram, outbox);
               connection && visitors_.size() < max_visitors) {
        const net::ConnectionId id = connection->id();
        visitors_.emplace(id, Visitor{std::move(*connection), now});
    }
}

void Gate::configure(const Settings& settings) {
    constexpr int handshakes_per_player = 4;
    acceptor_.limit_per_address(*settings.max_per_ip * handshakes_per_player);
    password_ = *settings.password;
}

void Gate::update(Time now, const Admit& admit, net::Outbox& outbox) {
    for (auto entry = visitors_.begin(); entry != visitors_.end();) {
        if (advance(now, entry->second, admit, outbox)) {
            entry = visitors_.erase(entry);
        } else {
            (entry++)->second.connection.send(now, {}, net::max_datagram_bytes, outbox);
        }
    }
}

void Gate::turn_away(Time now, net::Connection& connection, const net::Close& reason, net::Outbox& outbox) {
    ++turned_away_[reason.code];
    log_.debug("turned {} away with code {}", connection.peer().text(), reason.code);
    connection.close(now, reason, outbox);
}

void Gate::close_all(Time now, const net::Close& reason, net::Outbox& outbox) {
    for (auto& [id, visitor] : visitors_) visitor.connection.close(now, reason, outbox);
    visitors_.clear();
}

// It reads no further than it has to: what follows belongs to the player that the visitor becomes.
bool Gate::read_messages(Visitor& visitor) {
    while (!visitor.profile || (visitor.exchange && !visitor.answer)) {
        const auto bytes = visitor.connection.next_message();
        if (!bytes) return !visitor.connection.broken();
        const auto message = net::decode<protocol::ClientMessage>(*bytes);
        if (!message) return false;
        if (const auto* profile = std::get_if<protocol::Profile>(&message->content)) {
            visitor.profile = *profile;
        } else if (const auto* answer = std::get_if<protocol::PasswordAnswer>(&message->content);
                   answer && visitor.exchange) {
            visitor.answer = *answer;
        } else {
            return false;
        }
    }
    return true;
}

bool Gate::advance(Time now, Visitor& visitor, const Admit& admit, net::Outbox& outbox) {
    net::Connection& connection = visitor.connection;
    if (connection.closed_by_peer() || now - visitor.arrived > patience) return true;
    if (!read_messages(visitor)) {
        ++refused_;
        connection.close(now, farewell(DisconnectCode::misbehaved), outbox);
        return true;
    }
    if (!visitor.profile) return false;

    const bool locked = !password_.empty() && connection.peer().via != net::Via::memory;
    if (locked && !visitor.exchange) {
        const net::Cpace& exchange =
            visitor.exchange.emplace(net::Role::initiator, password_, connection.handshake_hash(), entropy_);
        connection.send_message(
            net::encode(protocol::ServerMessage{protocol::PasswordChallenge{exchange.share()}}));
    }
    if (visitor.exchange && !visitor.proof) {
        if (!judge_password(now, visitor, outbox)) return true;
        if (!visitor.proof) return false;
    }
    return admit({connection, *visitor.profile, visitor.proof, visitor.arrived});
}

// False if the visitor has been turned away.
bool Gate::judge_password(Time now, Visitor& visitor, net::Outbox& outbox) {
    const net::Address& address = visitor.connection.peer();
    if (!visitor.exchange || !visitor.answer) return true;
    if (!throttle_.may_try(now, address)) {
        const bool waits = now - visitor.arrived < patience - 2s;
        if (!waits) turn_away(now, visitor.connection, farewell(DisconnectCode::too_many_tries), outbox);
        return waits;
    }
    const auto proofs = visitor.exchange->finish(visitor.answer->share);
    if (proofs && net::equal_in_constant_time(proofs->responder, visitor.answer->proof)) {
        visitor.proof = proofs->initiator;
        return true;
    }
    throttle_.note_wrong(now, address);
    log_.info("wrong password from {}", address.text());
    turn_away(now, visitor.connection, farewell(DisconnectCode::wrong_password), outbox);
    return false;
}

}  // namespace shrapnel::server
