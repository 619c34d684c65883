#include "app/client/server_list_driver.hpp"

namespace shrapnel::app {

void ServerListDriver::refresh() {
    server_list_.set_networks(network_.lan_broadcasts());

    const auto& known = context_.user_data.known_servers().recent_first();
    std::vector<client::Listing> saved;
    for (const net::Endpoint& endpoint : settings_.favourite_servers()) {
        const auto visited = std::ranges::find(known, endpoint, &client::KnownServer::endpoint);
        saved.push_back({endpoint, visited == known.end() ? "" : visited->name, true});
    }
    for (const client::KnownServer& server : std::span{known}.first(std::min(known.size(), recent_listed))) {
        if (std::ranges::count(saved, server.endpoint, &client::Listing::endpoint) == 0)
            saved.push_back({server.endpoint, server.name});
    }
    server_list_.watch(saved);
    std::erase_if(lookups_, [&](const auto& lookup) {
        return std::ranges::count(saved, lookup.first, &client::Listing::endpoint) == 0;
    });
    for (const client::Listing& listing : saved) {
        if (std::ranges::none_of(lookups_,
                                 [&](const auto& lookup) { return lookup.first == listing.endpoint; }))
            lookups_.emplace_back(listing.endpoint, network_.look_up(listing.endpoint));
    }
}

void ServerListDriver::update(Time now) {
    if (refreshes_.allow(now) || favourites_ != *settings_.favourites) refresh();
    favourites_ = *settings_.favourites;
    for (auto& [endpoint, lookup] : lookups_) {
        const auto answer = lookup ? lookup->poll() : std::nullopt;
        if (answer && *answer) server_list_.locate(endpoint, **answer);
        if (answer) lookup.reset();
    }
    sockets_.drain(256, [&](const net::Datagram& datagram, const net::Transport& from) {
        server_list_.receive(now - from.waited(), datagram);
    });
    net::Outbox outbox;
    server_list_.update(now, outbox);
    sockets_.send(outbox);
}

}  // namespace shrapnel::app
