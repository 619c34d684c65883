// One stay on a server, from the first Hello to the disconnect. The caller feeds it datagrams, controls
// and the time, and sends the datagrams that it leaves in its outbox.
//
//   dial -> handshake -> password -> Welcome -> MatchInfo -> fetch the map -> first state -> play
//
// The steps from MatchInfo on are repeated for each match. When the host changes, the Follower supplies a new
// connection, and the steps from the password on are repeated on that.
#pragma once

#include <memory>

#include "client/announcer.hpp"
#include "client/demo/recorder.hpp"
#include "client/disconnect_reason.hpp"
#include "client/joining/map_fetch.hpp"
#include "client/joining/message_sender.hpp"
#include "client/joining/password_exchange.hpp"
#include "client/lobby_state.hpp"
#include "client/migration/follower.hpp"
#include "client/netcode.hpp"
#include "client/pausable_clock.hpp"
#include "engine/measure/rate_limit.hpp"
#include "engine/measure/stall_detector.hpp"
#include "net/dialer.hpp"
#include "net/invite.hpp"

namespace shrapnel::client {

struct Setup {
    net::Version version;
    net::KeyPair identity;
    net::Entropy entropy;
    net::Endpoint server;  // The address as the player gave it. It is used only in error messages.
    protocol::Profile profile;
    std::string password;
    // If this is set, a server with another key is dropped before the password is used.
    std::optional<net::Key> required_key;
    MapSource maps;
    Log* log = nullptr;
    bool headless = false;  // Skips the work that only a screen needs. Clients in a large swarm set this.
    std::optional<net::Fingerprint> invited_key{};  // Like `required_key`, but the player cannot overrule it.
    bool unattended = false;  // Nobody is there to answer whether to take over, so that is not waited for.
};

class Client {
public:
    static constexpr Duration join_timeout = 10s;

    Client(Time now, Setup setup);

    // Starts the handshake. Call it for each of the server's names, once that has been resolved.
    void dial(Time now, const std::vector<net::Address>& candidates);
    void receive(Time now, const net::Datagram& datagram);
    void update(Time now);
    net::Outbox& outbox() { return outbox_; }
    // The latest time at which `update` should be called again.
    Time next_update(Time now) const;

    InputLatch& controls() { return controls_; }
    void set_input_delay(int ticks) { input_delay_ = ticks; }
    // The recorder may be null. It must live until it is replaced or the client is destroyed.
    void set_recorder(demo::Recorder* recorder) { recorder_ = recorder; }
    // These messages are queued if the client has not joined yet.
    void say(std::string_view text, bool to_team = false);
    void set_team(const protocol::TeamChoice& choice) { send({choice}); }
    void set_ready(bool ready) { send({protocol::Ready{ready}}); }
    void set_profile(const protocol::Profile& profile) {
        setup_.profile = profile;
        send({profile});
    }
    void send(const protocol::ClientMessage& message);
    void rcon(const std::string& password, const std::string& line);
    // Votes for the next map, by its place on the ballot from 0.
    Result<> pick_map(std::size_t choice);
    // Pings a place. Pings that follow each other too quickly are dropped, so that they hold up no message.
    void mark_place(Time now, Point place);
    // Offers to take over with that server, or takes the offer back. Only a listen server is told.
    void offer_to_host(std::optional<protocol::HostAddress> server) { offer_.server = std::move(server); }
    // What the server in this program must do about host migration, oldest first.
    std::optional<protocol::ServerDuty> poll_duty() { return follower_.poll_duty(); }
    // The server's replies to `rcon` and to AskStats.
    std::vector<std::string> take_answers() { return std::exchange(answers_, {}); }
    // The last line of those, and when it came.
    const std::pair<Time, std::string>& last_answer() const { return last_answer_; }
    // Adds a line to this player's own chat, as if the server had sent it.
    void show_notice(Time now, const std::string& text) {
        lobby_.apply(now, protocol::Chat{.from = std::nullopt, .text = text});
    }
    // Disconnects and tells the server. If it is called again, the first reason is kept.
    void end(Time now, DisconnectReason reason);

    // Whether the server has shown that it knows the password.
    bool password_proved() const { return welcomed_ && password_exchange_.answered(); }
    bool headless() const { return setup_.headless; }
    bool joined() const { return joined_; }
    const std::optional<DisconnectReason>& disconnect_reason() const { return disconnect_reason_; }
    // The key of the server that was dialed, and where that answered. They stay when the host changes.
    const std::optional<net::Key>& server_key() const { return server_key_; }
    const net::Address& answered_at() const { return answered_at_; }
    // Where the present connection goes. It is unset until there is one.
    net::Address host_address() const { return connection_ ? connection_->peer() : net::Address{}; }
    const Follower& follower() const { return follower_; }
    MigrationView migration(Time now) const;
    const LobbyState& lobby() const { return lobby_; }
    const Announcer& announcer() const { return announcer_; }
    // The clock that the netcode runs on. It leaves out the pauses.
    Time match_time(Time now) const { return clock_.at(now); }
    // The level is null until the match's map has been loaded. Until then, `fetch` shows the progress.
    const content::LevelPtr& level() const { return level_; }
    const MapFetch* fetch() const { return fetch_ ? &*fetch_ : nullptr; }
    const PlayStats& stats() const { return stats_; }
    net::LinkStats link() const { return connection_ ? connection_->stats() : net::LinkStats{}; }
    LinkView link_view() const;
    // Null in the room, and until the match's first world state has arrived.
    const ClientNetcode* netcode() const { return netcode_.get(); }

    std::optional<Scene> scene(Time now) const;
    Effects take_effects() { return std::exchange(effects_, {}); }

    // For a swarm. Starts to load into the CPU's cache the fields that an update reads during play.
    void prefetch() const;

private:
    void on_connected(Time now, net::Connection connection);
    void on_stranger(Time now, const net::Dialer::Stranger& stranger);
    void follow_host(Time now, Duration silence);
    void on_new_host(Time now, net::Connection connection);
    void on_closed(Time now, const net::Connection& connection);
    void read_messages(Time now, net::Connection& connection);
    void on_message(Time now, const protocol::PasswordChallenge& challenge);
    void on_message(Time now, const protocol::Welcome& welcome);
    void on_message(Time now, const protocol::MatchInfo& info);
    void on_message(Time now, const protocol::Answer& answer);
    void on_message(Time now, const protocol::SuccessorInfo& info);
    void on_message(Time now, const protocol::NewHost& new_host);
    void on_message(Time now, const protocol::Kill& kill);
    void on_message(Time now, const protocol::FlagReturned& returned);
    void on_payload(Time now, ByteView payload);
    void poll_map_fetch(Time now, net::Connection& connection);
    void leave_match();
    void gather_effects(Time now);
    void note_stall(Time now);
    void check_timeouts(Time now);
    DisconnectReason cannot_follow() const;
    bool update_netcode(Time now, ClientNetcode& netcode, const net::LinkStats& link);
    void send_packet(Time now, net::Connection& connection);
    net::Connection* joined_connection() { return welcomed_ && connection_ ? &*connection_ : nullptr; }

    Setup setup_;
    std::vector<net::Address> candidates_;
    std::optional<net::Dialer> dialer_;
    std::optional<net::Connection> connection_;
    PasswordExchange password_exchange_{setup_.password};
    std::optional<net::Key> server_key_;
    net::Address answered_at_;
    bool joined_ = false;
    bool welcomed_ = false;     // On the present connection.
    bool knows_match_ = false;  // A MatchInfo has come on the present connection.
    int hosts_tried_ = 0;       // Since the last Welcome.
    std::optional<DisconnectReason> disconnect_reason_;
    Time last_progress_;
    Time last_sent_;
    StallDetector stalls_;
    Time match_info_arrived_;  // By `clock_`.
    MessageSender sender_;
    std::vector<std::string> answers_;
    std::pair<Time, std::string> last_answer_;
    Follower follower_{setup_.version, setup_.identity, setup_.entropy.fork()};
    protocol::HostOffer offer_;
    protocol::HostOffer offer_sent_;
    LobbyState lobby_;
    Announcer announcer_;
    PausableClock clock_;
    RateLimit mark_limit_{2, 1500ms};
    content::LevelPtr level_;
    std::optional<MapFetch> fetch_;
    std::unique_ptr<ClientNetcode> netcode_;
    std::optional<Scene> last_scene_;    // Shown from a change of host until the new one's first world state.
    std::optional<Time> last_snapshot_;  // Of this match.
    int input_delay_ = 0;
    demo::Recorder* recorder_ = nullptr;
    Effects effects_;
    Time effects_since_;
    InputLatch controls_;
    PlayStats stats_;
    net::Outbox outbox_;
};

}  // namespace shrapnel::client
