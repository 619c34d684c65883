// Drives the lobby's Browser from its sockets, and keeps it told of the networks and the saved servers.
#pragma once

#include "app/context.hpp"
#include "client/joining/server_list.hpp"
#include "engine/measure/rate_limit.hpp"

namespace shrapnel::app {

class ServerListDriver {
public:
    static constexpr std::size_t recent_listed = 12;

    explicit ServerListDriver(Context& context);

    // Never blocks.
    void update(Time now);
    std::vector<client::Listing> listings() const { return browser_.listings(); }

private:
    void refresh();

    Context& context_;
    client::ServerList browser_{net::Entropy::from_system(), context_.log};
    net::Transports sockets_;
    // One that has ended stays as null, so that no name is looked up twice.
    std::vector<std::pair<net::Endpoint, std::unique_ptr<net::Lookup>>> lookups_;
    std::string favourites_;
    RateLimit refreshes_{1, 1s};
};

}  // namespace shrapnel::app
