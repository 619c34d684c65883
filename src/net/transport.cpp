#include "net/transport.hpp"

namespace shrapnel::net {

Transport* Transports::of_family(Family family) const {
    for (const auto& member : members_) {
        if (member->local_address().family == family) return member.get();
    }
    return nullptr;
}

void Transports::send(Outbox& outbox) const {
    for (auto first = outbox.begin(); first != outbox.end();) {
        const Family family = first->peer.family;
        const auto end = std::find_if(first, outbox.end(),
                                      [&](const Datagram& next) { return next.peer.family != family; });
        if (Transport* transport = of_family(family)) transport->send_all({first, end});
        first = end;
    }
    outbox.clear();
}

}  // namespace shrapnel::net
