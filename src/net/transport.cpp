#include "net/transport.hpp"

namespace shrapnel::net {

Transport* Transports::of_family(Family family) const {
    for (const auto& member : members_) {
        if (member->local_address().family == family) return member.get();
    }
    return nullptr;
}

void Transports::send(Outbox& outbox) const {
    for (const Datagram& datagram : outbox) {
        if (Transport* transport = of_family(datagram.peer.family)) transport->send(datagram);
    }
    outbox.clear();
}

}  // namespace shrapnel::net
