// One connection to a server, from the first Hello to its end. It is fed datagrams, controls and the time,
// and leaves datagrams in its outbox.
#pragma once

#include <functional>
#include <memory>

#include "client/ending.hpp"
#include "client/lobby_state.hpp"
#include "client/play/play.hpp"
#include "content/library.hpp"
#include "net/crypto/cpace.hpp"
#include "net/dialer.hpp"

namespace shrapnel::client {

using FindLevel =
    std::function<Result<content::LevelPtr>(const std::string& name, const content::MapHash& hash)>;

struct Setup {
    net::Version version;
    net::KeyPair identity;
    net::Entropy entropy;
    net::Endpoint server;  // For messages.
    protocol::Profile profile;
    std::string password;
    std::optional<net::Key> required_key;  // Any other key ends the connection before the password is used.
    FindLevel find_level;
};

class Client {
public:
    static constexpr Duration join_timeout = 10s;

    Client(Time now, Setup setup);

    // Call once the server's name has been looked up.
    void dial(Time now, std::vector<net::Address> candidates);
    void receive(Time now, const net::Datagram& datagram);
    void update(Time now);
    net::Outbox& outbox() { return outbox_; }
    // The latest time to update again.
    Time next_update(Time now) const;

    InputLatch& controls() { return controls_; }
    // These wait for the join, if need be.
    void say(std::string_view text, bool to_team = false);
    void set_side(const protocol::Side& side) { send({side}); }
    void set_ready(bool ready) { send({protocol::Ready{ready}}); }
    void set_profile(const protocol::Profile& profile) { send({profile}); }
    // Says goodbye to the server. Only the first ending counts.
    void end(Time now, Ending ending);

    // Whether the server has shown that it knows the password.
    bool password_proved() const { return joined_ && expected_proof_; }
    bool joined() const { return joined_; }
    const std::optional<Ending>& ending() const { return ending_; }
    std::optional<net::Key> server_key() const;
    const LobbyState& lobby() const { return lobby_; }
    const content::LevelPtr& level() const { return level_; }
    const PlayStats& stats() const { return stats_; }
    net::LinkStats link() const { return connection_ ? connection_->stats() : net::LinkStats{}; }
    // Null in the room, and until a match's first snapshot.
    const Play* play() const { return play_.get(); }

    std::optional<Scene> scene(Time now) const;
    Effects take_effects() { return play_ ? play_->take_effects() : Effects{}; }

private:
    void on_connected(Time now, net::Connection connection);
    void read_messages(Time now, net::Connection& connection);
    void on_message(Time now, const protocol::PasswordChallenge& challenge);
    void on_message(Time now, const protocol::Welcome& welcome);
    void on_message(Time now, const protocol::MatchInfo& info);
    void on_snapshot(Time now, ByteView payload);
    void check_timeouts(Time now);
    void send(const protocol::ClientMessage& message);
    void send_packet(Time now, net::Connection& connection);

    Setup setup_;
    std::optional<net::Dialer> dialer_;
    std::optional<net::Connection> connection_;
    std::optional<net::Key> expected_proof_;
    bool joined_ = false;
    std::optional<Ending> ending_;
    Time last_progress_;
    Time last_sent_;
    std::vector<Bytes> held_back_;
    LobbyState lobby_;
    content::LevelPtr level_;
    std::unique_ptr<Play> play_;
    InputLatch controls_;
    PlayStats stats_;
    net::Outbox outbox_;
};

}  // namespace shrapnel::client
