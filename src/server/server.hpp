// The authority. It is fed datagrams and the time, and leaves datagrams in its outbox.
#pragma once

#include <unordered_map>

#include <map>

#include "server/admin/ballot.hpp"
#include "server/admin/bans.hpp"
#include "server/admin/beacon.hpp"
#include "server/admin/errands.hpp"
#include "server/admin/query_responder.hpp"
#include "server/load_shedder.hpp"
#include "server/match_observer.hpp"
#include "server/roster.hpp"
#include "server/sessions/gate.hpp"
#include "server/sessions/map_uploads.hpp"
#include "server/sessions/session.hpp"

namespace shrapnel::server {

struct Setup {
    net::Version version;
    net::KeyPair identity;
    net::Entropy entropy;
    MatchConfig stage;
    protocol::Phase phase = protocol::Phase::playing;
    Tick first_tick{};
    bool dedicated = true;
    std::function<Date()> calendar = [] { return Date{}; };
};

struct Counters {
    std::uint64_t frames = 0;
    std::uint64_t shots = 0;
    std::uint64_t kills = 0;
    std::uint64_t refused = 0;  // Datagrams and messages.
    std::size_t peak_players = 0;
    std::uint64_t bytes_in = 0;
    std::uint64_t bytes_out = 0;  // To players.
    std::uint64_t snapshots = 0;
    std::uint64_t queries_refused = 0;
    Gate::TurnedAway turned_away{};

    Counters& operator+=(const Counters& other);
};

class Server {
public:
    using Sessions = std::map<net::ConnectionId, Session>;

    // Between frames, transports that cannot tell when a datagram came, or hold few, are drained this often.
    static constexpr Duration drain_interval = 5ms;

    Server(Time now, Setup setup, Settings settings, Log& log);

    // `now` is when it arrived.
    void receive(Time now, const net::Datagram& datagram);
    // Runs a frame if one is due, and says whether it did. Ball also runs the ticks between frames.
    // `flush` may be called on the way to empty the outbox, so that the first snapshots do not wait for the
    // last.
    bool update(Time now, const std::function<void(net::Outbox&)>& flush = nullptr);
    // With no players, bots or visitors it runs no frames.
    bool asleep() const;
    // After a sleep, in place of the frames that were missed: the next is due then. Returns that time.
    Time resume_at(Time now) {
        frame_time_ = now - frame_duration;
        return now;
    }
    // Tells it how long the last frame took, from which it decides what to shed.
    void note_work(Duration work);
    Shedding shedding() const { return shedder_.shedding(); }
    FrameTimer& timer() { return timer_; }
    Time next_frame() const { return frame_time_ + frame_duration; }
    // When the next frame, tick or piece of a map is due.
    Time next_step() const;
    // When to drain and update again, by `drain_interval`.
    Time next_update(Time now) const;
    net::Outbox& outbox() { return outbox_; }
    // For the driver to empty.
    std::vector<ServerEvent>& errands() { return errands_; }

    void configure(const Settings& settings);
    // Starts a round, or brings everyone to the room. Nobody is dropped.
    void begin(protocol::Phase phase, MatchConfig stage);
    void announce(const std::string& text);
    // Null for none. It must last until it is replaced or the server ends.
    void set_observer(MatchObserver* witness);
    // The stage of the round after this one.
    void play_next(MatchConfig stage) { next_stage_ = std::move(stage); }
    void offer_maps(std::vector<std::string> names) { votable_maps_ = std::move(names); }

    // Neither a bot nor the host.
    Result<const Session*> find_guest(std::string_view id_or_name) const;
    Result<> kick(std::string_view id_or_name, const std::string& reason);
    // It also removes those here whom it covers, but never the host.
    void ban(const Ban& ban);
    BanList& bans() { return bans_; }
    // A length of zero ends it.
    Result<> mute(std::string_view id_or_name, Duration length);
    // Lines for that player's console.
    void answer(net::ConnectionId to, std::string_view text);
    // Brings everyone's statistics up to date, as errands.
    void record_players() {
        for (Session* session : in_order_) record_player(*session, false);
    }
    // Tells everyone, who is then gone.
    void shut_down(const std::string& reason);

    const Settings& settings() const { return settings_; }
    const Match& match() const { return match_; }
    Match& match() { return match_; }
    const Roster& roster() const { return roster_; }
    const Sessions& sessions() const { return sessions_; }
    Counters counters() const;

private:
    // The score of somebody who is not in the world: gone for now, or back and still loading.
    struct Absence {
        game::Score score;
        std::optional<game::Team> team;
        Time until;
    };

    // In server.cpp: the frame.
    void receive_from(Session& session, Time now, const net::Datagram& datagram);
    bool run_due_steps(const std::function<void(net::Outbox&)>& flush);
    void send_maps();
    void run_frame();
    void send_frames(const std::function<void(net::Outbox&)>& flush);
    void seat_players();
    FrameClock clock() const;
    // When the next tick is due, if that comes before the next frame.
    std::optional<Time> next_ball_tick() const;
    void run_ball_tick();
    void step_world();
    void report_outcome();
    void report_frame();
    void balance_bots();
    // In tidings.cpp: telling people of each other.
    void post_bulletin();
    void tell_roster(Session& session, bool thoroughly);
    void tell_tidings(Session& session);
    void tell_of(game::ActorId id, Bulletin::Detail detail, Session& session);
    void update_witness();
    void relay_chat(const protocol::Chat& chat, const protocol::PlayerInfo& speaker);
    // A crowd is spared these.
    void note_coming_or_going(const std::string& text);
    void announce_departure(game::ActorId id);
    void broadcast(const protocol::ServerMessage& message);
    void broadcast_match() { broadcast({match_.info(settings_)}); }

    // In moderation.cpp: keeping order.
    Date date() const { return calendar_(); }
    void expel(net::ConnectionId connection, const net::Close& reason, std::string_view how);
    net::Close farewell_for(const Ban& ban) const;
    bool is_muted(const Session& session) const;
    Result<Ballot::Motion> motion_for(const protocol::Vote& vote) const;
    void on_vote(Session& session, const protocol::Vote& vote);
    void count_votes();
    void on_rcon(Session& session, const protocol::Rcon& rcon);

    // In records.cpp: what is to be kept.
    void record_player(Session& session, bool round_over);
    void record_players_in_turn();
    void record_round();

    // In membership.cpp: coming, talking and going.
    bool admit(const Applicant& applicant);
    bool retire_silent_twin(const Applicant& applicant);
    std::optional<net::Close> refusal(const net::Connection& connection) const;
    void seat(const Applicant& applicant);

    void attend_sessions();
    bool read_messages(Session& session);
    void on_profile(Session& session, const protocol::Profile& profile);
    void on_question(Session& session, protocol::AskStats question);
    void on_say(Session& session, const protocol::Say& say);
    void on_side(Session& session, const protocol::TeamChoice& side);
    void drop(Sessions::iterator session, std::string_view how);
    void remove_player(game::ActorId id);
    game::Score score_of(game::ActorId id) const;

    Log& log_;
    Settings settings_;
    MatchObserver* witness_ = nullptr;
    Gate gate_;
    Match match_;
    Roster roster_;
    Sessions sessions_;
    std::unordered_map<net::ConnectionId, Session*> by_connection_;
    std::vector<Session*> in_order_;  // Of joining. Walking the map would wait on memory at every step.
    std::multiset<net::Key> keys_;
    Bulletin bulletin_;
    Bulletin::Listener witness_told_;
    std::vector<std::pair<protocol::Kill, Point>> kills_;  // Of this frame, each with its place.
    std::multimap<net::Key, Absence> absent_;
    std::map<game::ActorId, game::Score> returning_;
    bool unplayed_ = true;  // No person is here, or will be back for this round.
    game::Progress reported_;
    Time now_;
    Time frame_time_;  // When the last frame was due.
    Time last_traffic_ = Time::min();
    Replicator::Scratch scratch_;
    FrameTimer timer_;
    LoadShedder shedder_;
    std::function<Date()> calendar_;
    QueryResponder queries_;
    Beacon beacon_;
    MapUploads uploads_;
    BanList bans_;
    std::map<net::Key, Time> muted_;  // Until when.
    Ballot ballot_;
    protocol::VoteInfo vote_told_;
    std::vector<std::string> votable_maps_;
    PasswordThrottle rcon_throttle_;
    RateLimit questions_{20, 200ms};
    std::optional<MatchConfig> next_stage_;
    std::vector<ServerEvent> errands_;
    net::Outbox outbox_;
    Counters counters_;
};

}  // namespace shrapnel::server
