// One connection to a server, from the first Hello to its end. It is fed datagrams, controls and the time,
// and leaves datagrams in its outbox.
#pragma once

#include <functional>
#include <memory>

#include "client/demo/recorder.hpp"
#include "client/disconnect_reason.hpp"
#include "client/joining/map_fetch.hpp"
#include "client/lobby_state.hpp"
#include "client/rollback/rollback_client.hpp"
#include "client/snapshot/snapshot_client.hpp"
#include "net/crypto/cpace.hpp"
#include "net/dialer.hpp"

namespace shrapnel::client {

struct Setup {
    net::Version version;
    net::KeyPair identity;
    net::Entropy entropy;
    net::Endpoint server;  // For messages.
    protocol::Profile profile;
    std::string password;
    std::optional<net::Key> required_key;  // Any other key ends the connection before the password is used.
    MapSource maps;
    Log* log = nullptr;
    bool headless = false;  // For a member of a large swarm, whose scenes nobody looks at.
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
    void set_input_delay(int ticks) { input_delay_ = ticks; }
    // Null for none. It must last until it is replaced or the client ends.
    void set_recorder(demo::Recorder* recorder) { recorder_ = recorder; }
    // These wait for the join, if need be.
    void say(std::string_view text, bool to_team = false);
    void set_team(const protocol::TeamChoice& side) { send({side}); }
    void set_ready(bool ready) { send({protocol::Ready{ready}}); }
    void set_profile(const protocol::Profile& profile) { send({profile}); }
    void send(const protocol::ClientMessage& message);
    void rcon(const std::string& password, const std::string& line);
    // What the server has said to `rcon` and to AskStats.
    std::vector<std::string> take_answers() { return std::exchange(answers_, {}); }
    // Says goodbye to the server. Only the first ending counts.
    void end(Time now, DisconnectReason ending);

    // Whether the server has shown that it knows the password.
    bool password_proved() const { return joined_ && expected_proof_; }
    bool headless() const { return setup_.headless; }
    bool joined() const { return joined_; }
    const std::optional<DisconnectReason>& disconnect_reason() const { return ending_; }
    std::optional<net::Key> server_key() const;
    const LobbyState& lobby() const { return lobby_; }
    // Null until the match's map is here; till then there is a fetch.
    const content::LevelPtr& level() const { return level_; }
    const MapFetch* fetch() const { return fetch_ ? &*fetch_ : nullptr; }
    const PlayStats& stats() const { return stats_; }
    net::LinkStats link() const { return connection_ ? connection_->stats() : net::LinkStats{}; }
    // Null in the room, and until a match's first snapshot.
    const ClientNetcode* netcode() const { return live_.get(); }
    // The same, if it is of that kind.
    const SnapshotClient* play() const { return play_; }
    const RollbackClient* ball() const { return ball_; }

    std::optional<Scene> scene(Time now) const;
    Effects take_effects() { return std::exchange(effects_, {}); }

private:
    void on_connected(Time now, net::Connection connection);
    void read_messages(Time now, net::Connection& connection);
    void on_message(Time now, const protocol::PasswordChallenge& challenge);
    void on_message(Time now, const protocol::Welcome& welcome);
    void on_message(Time now, const protocol::MatchInfo& info);
    void on_message(Time now, const protocol::Answer& answer);
    // Both are false for a payload that is refused.
    bool on_snapshot(Time now, ByteView payload, const protocol::MatchInfo& match);
    bool on_relay(Time now, ByteView payload, const protocol::MatchInfo& match);
    void attend_fetch(Time now, net::Connection& connection);
    void leave_match();
    void gather_effects(Time now);
    void check_timeouts(Time now);
    void send_packet(Time now, net::Connection& connection);

    Setup setup_;
    std::optional<net::Dialer> dialer_;
    std::optional<net::Connection> connection_;
    std::optional<net::Key> expected_proof_;
    bool joined_ = false;
    std::optional<DisconnectReason> ending_;
    Time last_progress_;
    Time last_sent_;
    std::vector<Bytes> held_back_;
    std::vector<std::pair<std::string, std::string>> held_back_rcon_;
    std::vector<std::string> answers_;
    LobbyState lobby_;
    content::LevelPtr level_;
    std::optional<MapFetch> fetch_;
    std::unique_ptr<ClientNetcode> live_;
    SnapshotClient* play_ = nullptr;
    RollbackClient* ball_ = nullptr;
    int input_delay_ = 0;
    demo::Recorder* recorder_ = nullptr;
    Effects effects_;
    Time effects_since_;
    protocol::Snapshot snapshot_;  // Kept for its room.
    InputLatch controls_;
    PlayStats stats_;
    net::Outbox outbox_;
};

}  // namespace shrapnel::client
