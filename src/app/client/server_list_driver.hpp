// Drives the lobby's ServerList from its sockets, and tells it which networks and saved servers to query.
#pragma once

#include "app/client/environment.hpp"
#include "app/common/context.hpp"
#include "client/joining/server_list.hpp"
#include "client/settings.hpp"
#include "engine/measure/rate_limit.hpp"

namespace shrapnel::app {

class ServerListDriver {
public:
    static constexpr std::size_t recent_listed = 12;

    ServerListDriver(Context& context, ClientNetwork& network, const client::Settings& settings)
        : context_{context}, network_{network}, settings_{settings} {}

    // Never blocks.
    void update(Time now);
    std::vector<client::Listing> listings() const { return server_list_.listings(); }

private:
    void refresh();

    Context& context_;
    ClientNetwork& network_;
    const client::Settings& settings_;
    client::ServerList server_list_{net::Entropy::from_system(), context_.log};
    net::Transports sockets_ = network_.open_for_queries();
    // A look-up that has ended stays as null, so that no name is looked up twice.
    std::vector<std::pair<net::Endpoint, std::unique_ptr<net::Lookup>>> lookups_;
    std::string favourites_;
    RateLimit refreshes_{1, 1s};
};

}  // namespace shrapnel::app
