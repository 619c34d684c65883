#include "app/drivers/server_list_driver.hpp"

namespace shrapnel::app {

ServerListDriver::ServerListDriver(Context& context) : context_{context} {
    if (auto v4 = platform::open_sdl_udp(0)) sockets_.add(std::move(*v4));
    if (auto v6 = platform::open_asio_udp({net::Family::v6}, platform::Purpose::client))
        sockets_.add(std::move(*v6));
}

void ServerListDriver::refresh() {
    std::vector<net::Address> broadcasts;
    for (const auto& each : *context_.net_settings.lan_discovery
                                ? platform::interface_addresses()
                                : std::vector<platform::InterfaceAddress>{}) {
        const net::Address all = each.broadcast(each.address);
        if (each.address.family == net::Family::v4 && std::ranges::count(broadcasts, all) == 0)
            broadcasts.push_back(all);
    }
    browser_.set_networks(std::move(broadcasts));

    const auto& known = context_.home.known_servers().recent_first();
    std::vector<client::Listing> saved;
    for (const net::Endpoint& endpoint : context_.client_settings.favourite_servers()) {
        const auto visited = std::ranges::find(known, endpoint, &client::KnownServer::endpoint);
        saved.push_back({endpoint, visited == known.end() ? "" : visited->name, true});
    }
    for (const client::KnownServer& server : std::span{known}.first(std::min(known.size(), recent_listed))) {
        if (std::ranges::count(saved, server.endpoint, &client::Listing::endpoint) == 0)
            saved.push_back({server.endpoint, server.name});
    }
    browser_.watch(saved);
    std::erase_if(lookups_, [&](const auto& lookup) {
        return std::ranges::count(saved, lookup.first, &client::Listing::endpoint) == 0;
    });
    for (const client::Listing& listing : saved) {
        if (std::ranges::none_of(lookups_,
                                 [&](const auto& lookup) { return lookup.first == listing.endpoint; }))
            lookups_.emplace_back(listing.endpoint, platform::look_up(listing.endpoint));
    }
}

void ServerListDriver::update(Time now) {
    const std::string& favourites = *context_.client_settings.favourites;
    if (refreshes_.allow(now) || std::exchange(favourites_, favourites) != favourites) refresh();
    for (auto& [endpoint, lookup] : lookups_) {
        const auto answer = lookup ? lookup->poll() : std::nullopt;
        if (answer && *answer) browser_.locate(endpoint, **answer);
        if (answer) lookup.reset();
    }
    sockets_.drain(256, [&](const net::Datagram& datagram, const net::Transport& from) {
        browser_.receive(now - from.waited(), datagram);
    });
    net::Outbox outbox;
    browser_.update(now, outbox);
    sockets_.send(outbox);
}

}  // namespace shrapnel::app
