#include "net/transport.hpp"

namespace shrapnel::net {

namespace {

bool same_route(const Address& one, const Address& other) {
    return one.via == other.via && one.family == other.family;
}

}  // namespace

Transport* Transports::route_to(const Address& peer) const {
    for (const auto& member : members_) {
        if (same_route(member->local_address(), peer)) return member.get();
    }
    return nullptr;
}

void Transports::send(Outbox& outbox) const {
    for (auto first = outbox.begin(); first != outbox.end();) {
        const auto end = std::find_if(
            first, outbox.end(), [&](const Datagram& next) { return !same_route(next.peer, first->peer); });
        if (Transport* transport = route_to(first->peer)) transport->send_all({first, end});
        first = end;
    }
    outbox.clear();
}

}  // namespace shrapnel::net
