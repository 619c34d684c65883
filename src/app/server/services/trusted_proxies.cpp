#include "app/server/services/trusted_proxies.hpp"

#include <algorithm>

#include "app/server/address_range.hpp"
#include "engine/text.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::app {

Result<TrustedProxies> TrustedProxies::parse(std::string_view list) {
    std::string spaced{list};
    std::ranges::replace(spaced, ',', ' ');
    TrustedProxies proxies;
    for (const std::string_view word : split(spaced, ' ')) {
        if (word.empty()) continue;
        const auto range = parse_range(word, "IP address or range");
        if (!range) return fail(range);
        proxies.ranges_.push_back(*range);
    }
    return proxies;
}

bool TrustedProxies::contains(const net::Address& address) const {
    return std::ranges::any_of(ranges_, [&](const server::Range& range) { return range.contains(address); });
}

// Each proxy appends the address that connected to it to X-Forwarded-For, and a player can put anything in
// front. So the list is read from its end, for only as long as a trusted proxy wrote the entry.
std::optional<net::Address> TrustedProxies::player_address(const net::Address& peer,
                                                           std::string_view forwarded_for) const {
    auto entries = forwarded_for.empty() ? std::vector<std::string_view>{} : split(forwarded_for, ',');
    net::Address player = peer;
    for (; !entries.empty() && contains(player); entries.pop_back()) {
        // Some proxies add the player's port.
        const auto endpoint = net::parse_endpoint(entries.back());
        const auto address = endpoint ? platform::parse_ip(endpoint->host) : std::nullopt;
        if (!address) return std::nullopt;
        player = *address;
    }
    player.port = peer.port;
    return player;
}

}  // namespace shrapnel::app
