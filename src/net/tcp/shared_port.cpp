#include "net/tcp/shared_port.hpp"

#include <algorithm>
#include <map>

namespace shrapnel::net {

bool takes_connections_to(const Address& bound, const Address& local) {
    return bound.family == local.family && (bound.ip == Address{}.ip || bound.ip == local.ip);
}

bool opens_like_http(std::span<const std::uint8_t, bytes_to_tell_http> first_bytes) {
    return std::ranges::all_of(first_bytes,
                               [](std::uint8_t byte) { return (byte >= 'A' && byte <= 'Z') || byte == ' '; });
}

ConnectionVerdict check_limits(const Address& peer, std::span<const OpenConnection> open,
                               const ConnectionLimits& limits) {
    const auto is_from_peer = [&](const OpenConnection& each) {
        return each.peer.subscriber() == peer.subscriber();
    };
    const auto from_peer = static_cast<std::size_t>(std::ranges::count_if(open, is_from_peer));
    const bool address_is_full = limits.per_address > 0 && from_peer >= limits.per_address;
    if (!address_is_full && open.size() < limits.total) return {};

    const auto may_close = [&](const OpenConnection& each) {
        return !each.in_use && (!address_is_full || is_from_peer(each));
    };
    std::map<Address, int> closable;
    for (const OpenConnection& each : open) closable[each.peer.subscriber()] += may_close(each) ? 1 : 0;
    const auto victim = std::ranges::max_element(open, {}, [&](const OpenConnection& each) {
        return may_close(each) ? closable.at(each.peer.subscriber()) : 0;
    });
    if (victim == open.end() || !may_close(*victim)) return {.admitted = false};
    return {.close = static_cast<std::size_t>(victim - open.begin())};
}

}  // namespace shrapnel::net
