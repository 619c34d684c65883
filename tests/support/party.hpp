// Friends' whole programs on a seeded internet, in virtual time. Each has a client, a home router, and a
// server once it hosts or stands by. They are wired together as app::PlayerConnection and app::ServerHost do
// it.
#pragma once

#include <deque>

#include "net/link/shared_sockets.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {

enum class Nat : std::uint8_t {
    open,       // The port is forwarded.
    home,       // One outside port for all peers. Only those that were sent to can answer.
    symmetric,  // Another outside port for each peer.
};

struct FriendOptions {
    bool can_host = true;
    Nat nat = Nat::home;
    std::uint16_t protocol = protocol::version;
    std::string password{};
    std::optional<net::LinkProfile> link{};
    std::optional<net::Fingerprint> invited_key{};
    std::optional<net::Key> offered_key{};  // In place of its server's real one.
};

class Party;

class Friend {
public:
    Friend(Party& party, std::string own_name, std::uint8_t number, FriendOptions friend_options);

    // As the command `quit` does. The program stops once it has handed over.
    void quit();

    game::ActorId id() const { return client.lobby().own_id; }
    bool hosts() const { return server && server->migration().hosting(); }
    // Whether it believes that it holds the match.
    bool runs_match() const { return server && server->migration().plays(); }
    bool plays_with(const Friend& host) const;
    std::string ending() const {
        return client.disconnect_reason() ? client.disconnect_reason()->message : "(still connected)";
    }
    const server::Match& match() const { return server->match(); }
    net::Address outside_address() const { return {net::Family::v4, {203, 0, 113, number_}, port}; }
    const net::Key& server_key() const { return server_identity_.public_key; }
    // By its own clock, which differs from everybody else's.
    Time now() const;
    void set(const std::string& variable, const std::string& value);

    static constexpr std::uint16_t port = 27777;

    const std::string name;
    FriendOptions options;
    MemoryLog log;
    content::MapLibrary maps{MemoryFiles::assets(), {"assets/maps"}};
    client::Client client;
    server::Settings settings;
    server::Rotation rotation;
    std::unique_ptr<server::Server> server;
    std::size_t max_datagram_bytes = net::max_datagram_bytes;  // Its line drops larger ones.
    bool roams = false;
    bool client_frozen = false;  // Its client is kept off the CPU, while its server runs.
    bool frozen = false;         // Its process has stopped or died.

private:
    friend class Party;

    void start_server(bool hosts, protocol::Phase phase);
    void update_client();
    void update_server();
    void handle(const server::ServerEvent& event);
    Result<server::MatchConfig> load(const server::MapChoice& choice);
    // The outside port from which this router sends to `peer`.
    std::uint16_t send_through_router(const net::Address& peer);
    bool router_admits(const net::Address& peer, std::uint16_t to_port) const;

    struct Mapping {
        std::uint16_t port = 0;
        Time used;
    };

    Party& party_;
    std::uint8_t number_;
    net::KeyPair server_identity_ = key_pair(100 + number_);
    client::LoadBot load_bot_;
    std::deque<net::Datagram> arrived_;
    net::SimulatedLink uplink_;
    std::map<net::Address, Mapping> mappings_;
    net::SharedSockets sockets_;
    net::Transports client_ends_;
    net::Transports server_ends_;
    Time server_due_;
    bool leaving_ = false;
};

struct PartyOptions {
    net::LinkProfile link = poor_link;  // Between any two friends.
    std::uint64_t seed = 1;
    std::map<std::string, std::string> variables{};  // The first host's.
    protocol::Phase phase = protocol::Phase::playing;
    std::vector<std::string> ballot_maps{};  // Those that the vote on the next map may offer.
};

class Party {
public:
    // It begins with Ann, who hosts with a forwarded port.
    explicit Party(PartyOptions party_options = {});

    // Starts to join Ann's address, and returns at once.
    Friend& add(const std::string& name, const FriendOptions& friend_options = {});
    // Adds Bob, Cyd and so on up to `people`, and runs until `settle` would.
    bool gather(int people);
    // Runs until there is one host, everybody is in its match, and all can reach its successor.
    bool settle(Duration limit = 30s);

    void run_for(Duration duration) {
        run_until([] { return false; }, duration);
    }
    bool run_until(const std::function<bool()>& done, Duration limit = 20s);

    Friend& ann() { return friends.front(); }
    std::vector<Friend*> running();
    // Null unless exactly one running program believes that it holds the match.
    Friend* host();
    // Null if the host has none that is ready.
    Friend* successor();
    Time now() const { return now_; }

    const PartyOptions options;
    std::deque<Friend> friends;
    std::function<bool(const Friend& from, const Friend& to)> connected = [](const Friend&, const Friend&) {
        return true;
    };
    std::function<void(Friend&)> on_takeover = [](Friend&) {};
    std::function<void()> after_step = [] {};

private:
    void step();
    void deliver(Friend& from, const net::Datagram& datagram);

    Time now_{1000s};
};

}  // namespace shrapnel::test
