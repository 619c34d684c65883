#include "net/transport.hpp"

#include <algorithm>

namespace shrapnel::net {

bool same_route(const Address& one, const Address& other) {
    return one.via == other.via && (one.via != Via::udp || one.family == other.family);
}

void Transports::add(std::unique_ptr<Transport> transport) {
    members_.push_back(std::move(transport));
    waiting_.emplace_back();
}

// Returns the number of members if none reaches `peer`.
std::size_t Transports::member_for(const Address& peer) const {
    const auto reaches = [&](const auto& member) { return same_route(member->local_address(), peer); };
    return static_cast<std::size_t>(std::ranges::find_if(members_, reaches) - members_.begin());
}

Transport* Transports::route_to(const Address& peer) const {
    const std::size_t member = member_for(peer);
    return member < members_.size() ? members_[member].get() : nullptr;
}

void Transports::send(Outbox& outbox) {
    for (std::size_t member = 0; member < members_.size(); ++member) {
        Outbox& waiting = waiting_[member];
        if (waiting.empty()) continue;
        const SendResult result = members_[member]->send_all(waiting);
        failed_sends_ += result.failed;
        waiting.erase(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(result.taken));
    }
    for (auto first = outbox.begin(); first != outbox.end();) {
        const auto end = std::find_if(
            first, outbox.end(), [&](const Datagram& next) { return !same_route(next.peer, first->peer); });
        if (const std::size_t member = member_for(first->peer); member < members_.size())
            send_by(member, {first, end});
        first = end;
    }
    outbox.clear();
}

// Nothing overtakes a datagram that is waiting.
void Transports::send_by(std::size_t member, std::span<const Datagram> datagrams) {
    Outbox& waiting = waiting_[member];
    const SendResult result = waiting.empty() ? members_[member]->send_all(datagrams) : SendResult{};
    const std::span<const Datagram> left = datagrams.subspan(result.taken);
    const std::span<const Datagram> kept = left.first(std::min(left.size(), max_waiting - waiting.size()));
    waiting.insert(waiting.end(), kept.begin(), kept.end());
    failed_sends_ += result.failed + left.size() - kept.size();
}

bool Transports::has_waiting() const {
    return !std::ranges::all_of(waiting_, &Outbox::empty);
}

}  // namespace shrapnel::net
