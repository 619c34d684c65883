#include "server/migration/quorum.hpp"

namespace shrapnel::server {
namespace {

bool is_majority(std::ptrdiff_t with_successor, std::size_t voters) {
    constexpr std::ptrdiff_t host_and_successor = 2;
    return 2 * (with_successor + 1) > static_cast<std::ptrdiff_t>(voters) + host_and_successor;
}

}  // namespace

void Quorum::update(Time now, const SessionTable& sessions) {
    for (auto& [id, guest] : guests_) guest.present = false;
    for (const Session* session : sessions.all()) {
        const Guest newcomer{
            .key = session->key(), .echoed = now, .steady_since = now - protocol::report_binds_for};
        Guest& guest = guests_.try_emplace(session->connection().id(), newcomer).first->second;
        guest.present = true;
        update_lease(now, guest, session->connection());
    }
    // One who timed out and has joined again has a new client, which knows nothing of the old one's path.
    for (auto& [id, guest] : guests_) {
        if (guest.present) continue;
        guest.lease_held = guest.lease_held || sessions.keys().contains(guest.key);
        guest.knows_revocation = guest.lease_held;
    }
}

void Quorum::update_lease(Time now, Guest& guest, const net::Connection& connection) {
    guest.echoed = std::max(guest.echoed, connection.last_echoed());
    if (now - guest.echoed >= lease) {
        guest.steady_since.reset();
    } else if (!guest.steady_since) {
        guest.steady_since = guest.echoed;
    }
    guest.lease_held = guest.steady_since && guest.echoed - *guest.steady_since >= protocol::report_binds_for;
    guest.knows_revocation = connection.bytes_delivered() >= guest.revocation_end;
}

bool Quorum::holds(net::ConnectionId guest) const {
    const auto found = guests_.find(guest);
    return found != guests_.end() && found->second.lease_held;
}

void Quorum::note_revocation_sent(const SessionTable& sessions) {
    for (const Session* session : sessions.all()) {
        Guest& guest = guests_[session->connection().id()];
        guest.revocation_end = session->connection().bytes_queued();
        guest.knows_revocation = false;
    }
}

bool Quorum::successor_may_win(std::span<const net::ConnectionId> voters) const {
    return is_majority(std::ranges::count_if(voters, [this](net::ConnectionId id) { return !holds(id); }),
                       voters.size());
}

bool Quorum::successor_may_win_later(std::span<const net::ConnectionId> voters) const {
    const auto may_join = [this](net::ConnectionId id) {
        return !holds(id) || !guests_.at(id).knows_revocation;
    };
    return is_majority(std::ranges::count_if(voters, may_join), voters.size());
}

void Quorum::forget_all_but(std::span<const net::ConnectionId> voters) {
    std::erase_if(guests_, [&](const auto& entry) {
        return !entry.second.present && std::ranges::count(voters, entry.first) == 0;
    });
}

}  // namespace shrapnel::server
