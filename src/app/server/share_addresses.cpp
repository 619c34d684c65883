#include "app/server/share_addresses.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

#include "platform/native/qr_code.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::app {
namespace {

using Network = ui::ShareAddress::Network;

struct OwnAddress {
    net::Address address;
    net::Reach reach{};
    bool leads_out = false;

    bool is_loopback() const { return reach == net::Reach::this_machine; }
    bool is_same_kind(const OwnAddress& other) const {
        return reach == other.reach && address.family == other.address.family;
    }
};

// The addresses that the server answers on, the most useful first.
std::vector<OwnAddress> served_addresses(std::span<const net::Address> bound) {
    const auto is_served = [&](const net::Address& address) {
        return bound.empty() || std::ranges::any_of(bound, [&](const net::Address& socket) {
                   return socket.family == address.family &&
                          (socket.ip == address.ip || socket.ip == net::Address{}.ip);
               });
    };
    std::vector<OwnAddress> served;
    for (const platform::InterfaceAddress& own : platform::interface_addresses()) {
        const net::Reach reach = reach_of(own.address, own.interface_name);
        if (reach != net::Reach::link_only && is_served(own.address))
            served.push_back({own.address, reach, own.has_gateway || reach == net::Reach::vpn});
    }
    std::ranges::sort(served, {}, [](const OwnAddress& each) {
        return std::tuple{each.is_loopback(), !each.leads_out, each.address.family, each.reach, each.address};
    });
    while (served.size() > 1 && served.back().is_loopback()) served.pop_back();
    return served;
}

// Drops addresses from the end, but never the first of its kind: a machine's many virtual networks must not
// crowd out its one IPv6 or VPN address. There are six kinds, and an invite has room for two more addresses.
void keep_one_of_each_kind(std::vector<OwnAddress>& addresses) {
    constexpr std::size_t max_listed = net::Invite::max_endpoints - 2;
    for (auto each = addresses.end(); addresses.size() > max_listed && each != addresses.begin();) {
        --each;
        if (std::any_of(addresses.begin(), each,
                        [&](const OwnAddress& other) { return each->is_same_kind(other); }))
            each = addresses.erase(each);
    }
}

Network network_of(net::Reach reach) {
    if (reach == net::Reach::internet) return Network::internet;
    if (reach == net::Reach::vpn) return Network::vpn;
    return reach == net::Reach::lan ? Network::lan : Network::this_machine;
}

std::string bracketed_if_ipv6(const std::string& host) {
    return host.find(':') == std::string::npos ? host : "[" + host + "]";
}

}  // namespace

std::vector<ui::ShareAddress> share_addresses(std::span<const net::Address> bound,
                                              std::string_view public_address) {
    std::vector<OwnAddress> served = served_addresses(bound);
    keep_one_of_each_kind(served);
    std::vector<ui::ShareAddress> shares;
    shares.reserve(served.size() + 1);
    for (const OwnAddress& each : served)
        shares.push_back(
            {.network = network_of(each.reach), .host = bracketed_if_ipv6(each.address.ip_text())});
    if (const auto configured = net::parse_endpoint(public_address)) {
        shares.push_back({.network = Network::configured,
                          .host = bracketed_if_ipv6(configured->host),
                          .own_port = configured->port});
    }
    return shares;
}

net::Invite make_invite(std::span<const ui::ShareAddress> shares, std::uint16_t port,
                        const ui::PortMappingStatus& router, const std::optional<net::Fingerprint>& key) {
    net::Invite invite{.endpoints = {}, .key = key};
    const auto add = [&](const std::string& address) {
        const auto endpoint = net::parse_endpoint(address);
        if (endpoint && std::ranges::count(invite.endpoints, *endpoint) == 0)
            invite.endpoints.push_back(*endpoint);
    };
    const auto add_all_on = [&](Network network) {
        for (const ui::ShareAddress& share : shares) {
            if (share.network == network) add(share.text(port));
        }
    };
    add_all_on(Network::configured);
    if (router.state == ui::PortMappingStatus::State::open) add(router.text);
    for (const Network network : {Network::internet, Network::lan, Network::vpn, Network::this_machine})
        add_all_on(network);
    if (invite.endpoints.empty()) invite.endpoints.push_back({"localhost", port});
    return invite;
}

std::vector<net::Address> own_addresses(std::span<const net::Address> sockets, std::size_t max_count) {
    std::vector<net::Address> addresses;
    for (const ui::ShareAddress& share : share_addresses(sockets, "")) {
        const auto endpoint = net::parse_endpoint(share.host);
        auto address = endpoint ? platform::parse_ip(endpoint->host) : std::nullopt;
        if (!address || reach_of(*address, "") == net::Reach::this_machine || addresses.size() == max_count)
            continue;
        address->port = std::ranges::find(sockets, address->family, &net::Address::family)->port;
        addresses.push_back(*address);
    }
    return addresses;
}

ui::BrowserLink browser_link(const std::string& address) {
    const std::string url = fmt::format("http://{}/", address);
    return {.url = url, .qr_code = platform::qr_code(url)};
}

std::vector<std::string> address_lines(std::span<const ui::ShareAddress> shares, std::uint16_t port,
                                       const ui::PortMappingStatus& router, const std::string& invite) {
    std::vector<std::string> lines;
    const auto add = [&](std::string_view label, const std::string& text) {
        if (!text.empty()) lines.push_back(fmt::format("{:<9} {}", label, text));
    };
    add("Invite", invite);
    for (const ui::ShareAddress& share : shares) add(share.label(), share.text(port));
    add("Router", router.text);
    for (const ui::ShareAddress& share : shares) add("Browser", share.browser.url);
    add("Browser", router.browser.url);
    return lines;
}

std::string addresses_json(std::span<const ui::ShareAddress> shares, const ui::PortMappingStatus& router,
                           const std::string& invite) {
    std::vector<std::string> links;
    for (const ui::ShareAddress& share : shares) links.push_back(share.browser.url);
    links.push_back(router.browser.url);
    std::erase(links, "");
    return nlohmann::ordered_json{{"invite", invite}, {"web", links}}.dump();
}

}  // namespace shrapnel::app
