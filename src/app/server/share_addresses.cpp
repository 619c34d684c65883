#include "app/server/share_addresses.hpp"

#include <algorithm>
#include <tuple>

#include "platform/network/udp.hpp"

namespace shrapnel::app {

std::vector<ui::ShareAddress> share_addresses(std::span<const net::Address> bound) {
    constexpr std::size_t max_listed = 5;
    constexpr std::array reach_labels{"This PC", "Link", "LAN", "VPN", "Internet"};
    struct Candidate {
        net::Address address;
        net::Reach reach{};

        bool is_loopback() const { return reach == net::Reach::this_machine; }
    };

    const auto is_served = [&](const net::Address& address) {
        return bound.empty() || std::ranges::any_of(bound, [&](const net::Address& socket) {
                   return socket.family == address.family &&
                          (socket.ip == address.ip || socket.ip == net::Address{}.ip);
               });
    };
    std::vector<Candidate> candidates;
    for (const platform::InterfaceAddress& own : platform::interface_addresses()) {
        const net::Reach reach = reach_of(own.address, own.interface);
        if (reach != net::Reach::link_only && is_served(own.address))
            candidates.push_back({own.address, reach});
    }
    std::ranges::sort(candidates, {}, [](const Candidate& each) {
        return std::tuple{each.is_loopback(), each.address.family, each.reach, each.address};
    });

    std::vector<ui::ShareAddress> shares;
    for (const Candidate& each : candidates) {
        if (shares.size() == max_listed || (each.is_loopback() && !shares.empty())) break;
        const std::string ip = each.address.ip_text();
        shares.push_back({.network = reach_labels[static_cast<std::size_t>(each.reach)],
                          .host = each.address.family == net::Family::v6 ? "[" + ip + "]" : ip});
    }
    return shares;
}

}  // namespace shrapnel::app
