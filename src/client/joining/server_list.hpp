// The lobby's list of servers: those that answer on the LAN, and the player's favourite and recent ones.
#pragma once

#include "engine/io/log.hpp"
#include "protocol/discovery.hpp"

namespace shrapnel::client {

// What a server said about itself. The texts have been cleaned.
struct ServerView {
    std::uint32_t instance = 0;  // The same at each of one server's addresses.
    std::uint16_t protocol = 0;
    std::string release;
    std::string name;
    std::string map;
    std::string mode;
    std::uint16_t players = 0;  // Bots are not counted.
    std::uint16_t max_players = 0;
    bool locked = false;
};

// Says what is wrong with an address or link that the player has typed, if anything.
Result<> check_address(std::string_view text);

struct Listing {
    net::Endpoint endpoint;
    std::string name;  // The last name that the server was known by.
    bool favourite = false;
    bool on_lan = false;
    std::optional<ServerView> status{};  // Empty while the server does not answer.
    Duration ping{};

    std::string address() const { return endpoint.text(); }
    bool same_protocol() const {
        return !status ||
               (status->protocol >= protocol::oldest_version && status->protocol <= protocol::version);
    }
};

class ServerList {
public:
    static constexpr Duration interval = 1500ms;
    static constexpr Duration timeout = 5s;
    static constexpr std::size_t max_on_lan = 256;

    ServerList(net::Entropy entropy, Log& log) : entropy_{entropy}, log_{log} {}

    // Replaces the saved servers, which are the favourite and recent ones.
    void watch(const std::vector<Listing>& saved);
    // Supplies the resolved addresses of a saved server. The server is not queried until then.
    void locate(const net::Endpoint& endpoint, const std::vector<net::Address>& addresses);
    // Sets the broadcast address of each LAN. The ports are ignored.
    void set_networks(std::vector<net::Address> broadcasts) { broadcasts_ = std::move(broadcasts); }

    void update(Time now, net::Outbox& outbox);
    void receive(Time now, const net::Datagram& datagram);
    // Lists each server once, however many addresses it has: those on the LAN, then favourites, then the
    // rest.
    std::vector<Listing> listings() const;

private:
    struct Query {
        net::Token token = 0;
        Time sent = Time::min();
    };

    struct Entry {
        Listing listing;
        std::vector<net::Address> addresses{};
        Query query{};
        Time last_heard{};
        net::Token answered = 0;  // The token of the last query that the server answered.
    };

    // Gives the query a new token and returns true, if it is time to ask again.
    bool renew(Time now, Query& query);
    Entry* entry_on_lan(Time now, const net::Address& from, const protocol::Status& status);

    net::Entropy entropy_;
    Log& log_;
    std::vector<net::Address> broadcasts_;
    Query broadcast_query_;
    std::vector<Entry> saved_;
    std::vector<Entry> on_lan_;
};

}  // namespace shrapnel::client
