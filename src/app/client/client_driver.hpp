// Drives one Client from its sockets: the name look-up, the sockets themselves, and any fake lag.
#pragma once

#include "app/client/client_figures.hpp"
#include "client/client.hpp"
#include "net/link/simulated_link.hpp"
#include "net/transport.hpp"

namespace shrapnel::app {

class ClientDriver {
public:
    // Opens transports that reach the addresses, and removes the addresses that none of them reaches.
    using Open = std::function<Result<net::Transports>(std::vector<net::Address>&)>;

    // One for each of the server's names. Each is dialed as soon as it is resolved.
    using Lookups = std::vector<std::unique_ptr<net::Lookup>>;

    ClientDriver(Time now, client::Setup setup, Lookups lookups, Open open);

    // Never blocks.
    void update(Time now);
    Time next_update(Time now) const {
        return fake_link_ == net::LinkProfile{} ? client_.next_update(now)
                                                : std::min(client_.next_update(now), now + 4ms);
    }
    void set_fake_link(const net::LinkProfile& profile) { fake_link_ = profile; }
    // Call for a driver that tries again where `lost` has ended, in place of finishing that. The two then
    // count as one client in the figures.
    void take_over_from(const ClientDriver& lost);
    // Leaves the server, unless the connection has ended already, and adds to `figures`.
    void finish(Time now, ClientFigures& figures);
    // Adds this connection as it stands now.
    void add_to(ClientFigures& figures) const;

    client::Client& client() { return client_; }
    const client::Client& client() const { return client_; }
    bool looking_up() const { return transports_.members().empty(); }
    // For a swarm. Starts to load into the CPU's cache the fields that `update` reads.
    void prefetch() const {
        prefetch_between(lookups_, downward_);
        client_.prefetch();
    }

private:
    void poll_lookups(Time now);
    Result<> dial(Time now, std::vector<net::Address> candidates);
    void send(Time now);
    void note_snapshots(Time now);

    client::Client client_;
    Lookups lookups_;
    Open open_;
    net::Transports transports_;
    std::optional<client::PlayStats> earlier_play_;  // Set if this is a retry.
    std::uint64_t snapshots_seen_ = 0;
    std::optional<Time> last_snapshot_;
    net::LinkProfile fake_link_;
    net::SimulatedLink upward_{1};
    net::SimulatedLink downward_{2};
};

// A look-up whose answer is known already.
ClientDriver::Lookups known_lookup(std::vector<net::Address> addresses);

}  // namespace shrapnel::app
