#include "server/migration/candidates.hpp"

namespace shrapnel::server {

bool Candidates::offers_to_host(const Session& session) {
    return session.host_offer.server && session.host_offer.format == protocol::checkpoint_format &&
           session.connection().peer().via == net::Via::udp &&
           session.player().role == protocol::PlayerRole::guest;
}

void Candidates::update(Time now) {
    // Offers come together after a change of host, and the first to arrive need not be the best.
    constexpr Duration wait_for_others = 400ms;
    std::erase_if(records_, [&](const auto& entry) {
        return !sessions_.contains(entry.first) || !offers_to_host(sessions_.at(entry.first));
    });
    Time eligible_from = now + wait_for_others;
    for (const auto& [id, record] : records_) {
        if (record.failures == 0) eligible_from = std::min(eligible_from, record.eligible_from);
    }
    for (const Session* session : sessions_.all()) {
        if (offers_to_host(*session))
            records_.try_emplace(session->connection().id(), Record{.eligible_from = eligible_from});
    }
}

// Lower is better. A percent of loss counts as much as 10 ms of round trip.
std::pair<int, Duration> Candidates::rank_of(const Session& session) const {
    const net::LinkStats& link = session.connection().stats();
    const auto for_loss = std::chrono::duration_cast<Duration>((link.loss_in + link.loss_out) / 2 * 1s);
    return {records_.at(session.connection().id()).unreached,
            link.round_trip.mean() + 2 * link.round_trip.deviation() + for_loss};
}

Session* Candidates::best(Time now) const {
    Session* best = nullptr;
    for (Session* session : sessions_.all()) {
        const auto record = records_.find(session->connection().id());
        const bool has_map = session->in_match() || match_.phase() == protocol::Phase::room;
        if (record == records_.end() || now < record->second.eligible_from || !has_map ||
            !quorum_.holds(record->first))
            continue;
        if (!best || rank_of(*session) < rank_of(*best)) best = session;
    }
    return best;
}

bool Candidates::has_better(Time now, const Session& successor) const {
    constexpr Duration margin = 50ms;
    const Session* other = best(now);
    if (!other) return false;
    const auto [unreached, cost] = rank_of(*other);
    return std::pair{unreached, 2 * cost + margin} < rank_of(successor);
}

void Candidates::note_unreached(net::ConnectionId candidate, int guests) {
    if (const auto record = records_.find(candidate); record != records_.end())
        record->second.unreached = guests;
}

void Candidates::note_failure(Time now, net::ConnectionId candidate) {
    constexpr int max_doublings = 6;
    const auto found = records_.find(candidate);
    if (found == records_.end()) return;
    Record& record = found->second;
    record.eligible_from = now + 1s * (1 << std::min(record.failures++, max_doublings));
}

}  // namespace shrapnel::server
