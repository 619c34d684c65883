// The lobby's list of servers: those that answer on the LAN, and the player's favourite and recent ones.
#pragma once

#include "engine/io/log.hpp"
#include "protocol/discovery.hpp"

namespace shrapnel::client {

struct Listing {
    net::Endpoint endpoint;
    std::string name;  // As last known.
    bool favourite = false;
    bool on_lan = false;
    std::optional<protocol::Status> status{};  // While it answers. Its texts have been cleaned.
    Duration ping{};

    bool same_protocol() const { return !status || status->protocol == protocol::version; }
};

class ServerList {
public:
    static constexpr Duration interval = 1500ms;
    static constexpr Duration gone_after = 5s;
    static constexpr std::size_t max_on_lan = 256;

    ServerList(net::Entropy entropy, Log& log) : entropy_{entropy}, log_{log} {}

    // Replaces the favourite and recent ones.
    void watch(const std::vector<Listing>& saved);
    // One of them is asked only once its name has been looked up.
    void locate(const net::Endpoint& endpoint, const std::vector<net::Address>& addresses);
    // The addresses, with no port, that reach all of each LAN.
    void set_networks(std::vector<net::Address> broadcasts) { broadcasts_ = std::move(broadcasts); }

    void update(Time now, net::Outbox& outbox);
    void receive(Time now, const net::Datagram& datagram);
    // Each server once, however many addresses it has: those on the LAN, then favourites, then the rest.
    std::vector<Listing> listings() const;

private:
    struct Question {
        net::Token token = 0;
        Time asked = Time::min();
    };

    struct Entry {
        Listing listing;
        std::vector<net::Address> addresses{};
        Question question{};
        Time heard{};
    };

    bool renew(Time now, Question& question);
    Entry* entry_on_lan(Time now, const net::Address& from, const protocol::Status& status);

    net::Entropy entropy_;
    Log& log_;
    std::vector<net::Address> broadcasts_;
    Question to_all_;
    std::vector<Entry> saved_;
    std::vector<Entry> on_lan_;
};

}  // namespace shrapnel::client
