// The authoritative server. Datagrams and the time go in; datagrams and events come out. It has no socket,
// clock or file, and threads only through Setup::make_executor, so a test can run it in virtual time.
//
// This class holds no rule of its own. It owns the parts and calls them in order: `run_frame` in server.cpp
// is the list. Each part is given references to the parts that it uses, which are all declared above it.
#pragma once

#include "server/connections/frame_sender.hpp"
#include "server/connections/inbox.hpp"
#include "server/connections/message_router.hpp"
#include "server/connections/usercmd_collector.hpp"
#include "server/match/pausing.hpp"
#include "server/match/restarting.hpp"
#include "server/match/rounds.hpp"
#include "server/queries/discovery_responder.hpp"
#include "server/queries/source_responder.hpp"
#include "server/queries/status_reader.hpp"
#include "server/social/flag_returns.hpp"
#include "server/social/idle_players.hpp"
#include "server/social/moderation_commands.hpp"
#include "server/social/permissions_replicator.hpp"
#include "server/social/results_replicator.hpp"

namespace shrapnel::server {

struct Setup {
    net::Version version;
    net::KeyPair identity;
    net::Entropy entropy;
    MatchConfig first_match;
    protocol::Phase phase = protocol::Phase::playing;
    Tick first_tick{};
    // The client that joins from this address is the host: it needs no password, and cannot be kicked or
    // banned. A dedicated server has none.
    std::optional<net::Address> host_address{};
    std::function<Date()> calendar = [] { return Date{}; };
    // False for a guest's server, which hosts nothing until it takes over. `first_match` is then never
    // played.
    bool hosts = true;
    FindLevel find_level = [](const content::MapHash&) { return nullptr; };
    ExecutorFactory make_executor = InlineExecutor::make;  // For each thread that helps with a crowd.
    int cores = 1;                                         // `sv_threads 0` uses this many threads.
};

class Server {
public:
    Server(Time now, Setup setup, Settings settings, Log& log);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    // `now` is when the datagram arrived. A player's datagram takes effect at the next `update`, or in a
    // crowd at the next step.
    void receive(Time now, const net::Datagram& datagram);
    // Runs what is due, and returns true if that included a frame.
    bool update(Time now, const FrameSender::Flush& flush = nullptr);
    // The driver sends these, and empties the list.
    net::Outbox& outbox() { return context_.outbox; }
    // Returns the oldest event that has not been taken yet.
    std::optional<ServerEvent> poll_event();

    Time next_frame() const { return schedule_.next_frame(); }
    // When the next frame, tick or chunk of a map is due.
    Time next_step() const;
    // When to call `update` again, for a driver whose transports must be drained between steps.
    Time next_update(Time now) const;
    // With nobody to play for, the server runs no frames.
    bool asleep() const { return migration_.hosting() && status_.asleep(); }
    // After a sleep, makes the next frame due at `now`, in place of those that were missed.
    void resume_at(Time now) { schedule_.restart(now); }
    // Takes the time that the last frame's work took, from which the server decides what to shed.
    void note_work(const FrameWork& work) { shedder_.note_work(work); }
    void count_failed_sends(std::uint64_t count) { context_.counters.sends_failed += count; }
    FrameTimer& timer() { return context_.timer; }

    void configure(const Settings& settings);
    // Null for none. The observer must last until it is replaced or the server is destroyed.
    void set_observer(MatchObserver* observer);
    // Replies to a StatsQuestion or a RemoteCommand, if that client is still here.
    void answer(net::ConnectionId to, std::string_view text);
    void shut_down(const std::string& reason);

    // The parts that take commands.
    Rounds& rounds() { return rounds_; }
    Pausing& pausing() { return pausing_; }
    Migration& migration() { return migration_; }
    Voting& voting() { return voting_; }
    Chat& chat() { return chat_; }
    Moderation& moderation() { return moderation_; }
    ModerationCommands& moderation_commands() { return moderation_commands_; }
    Restarting& restarting() { return restarting_; }
    const RoundAnswers& round_answers() const { return round_answers_; }
    Statistics& statistics() { return statistics_; }

    ServerStatus status(ServerStatus::Detail detail) const { return status_.read(detail); }
    const Settings& settings() const { return context_.settings; }
    const Counters& counters() const { return context_.counters; }
    // How many threads serve the clients that are here now.
    std::size_t threads() const { return workers_.count_for(sessions_.size()); }
    const SessionTable& sessions() const { return sessions_; }
    const Match& match() const { return match_; }
    Match& match() { return match_; }

private:
    void receive_from_stranger(const net::Datagram& datagram);
    void run_frame(const FrameSender::Flush& flush);
    void run_frame_without_ticks();
    void run_tick_between_frames();
    void step(std::size_t ticks);
    bool plays() const { return migration_.plays() && !pausing_.stops_ticks(); }
    FrameClock clock() const { return schedule_.clock_at(match_.world().tick); }
    std::optional<Time> next_tick_between_frames() const;

    Context context_;
    std::size_t events_taken_ = 0;
    FrameSchedule schedule_;
    Time last_received_ = Time::min();
    LoadShedder shedder_{context_.log};
    Workers workers_;

    Admission admission_;
    Match match_;
    ShownScores shown_scores_{match_};
    SessionTable sessions_;
    MapUploads uploads_;
    BanList bans_;
    Mutes mutes_;
    Roles roles_;
    Inbox inbox_{{context_, workers_, sessions_, uploads_, match_}};
    UsercmdCollector usercmds_{workers_, sessions_, match_};

    Broadcaster broadcaster_{context_, sessions_, match_, shown_scores_};
    RosterReplicator roster_replicator_{
        {context_, sessions_, uploads_, match_, shown_scores_, mutes_, broadcaster_}};
    KillFeed kill_feed_{context_, broadcaster_, roster_replicator_};
    ChatReplicator chat_replicator_{context_, sessions_, match_.roster(), roster_replicator_};
    Chat chat_{
        {context_, sessions_, match_.roster(), mutes_, broadcaster_, roster_replicator_, chat_replicator_}};
    Statistics statistics_{context_, sessions_, match_};
    Rounds rounds_;
    Pausing pausing_{{context_, sessions_, match_, broadcaster_, chat_}};
    ResultsReplicator results_replicator_{context_, sessions_, match_, roster_replicator_};
    FlagReturns flag_returns_{sessions_, match_, roster_replicator_};
    Pings pings_{{context_, sessions_, match_, mutes_, roster_replicator_}};

    TeamChanges team_changes_{context_, match_};
    JoinPolicy join_policy_{context_, sessions_, match_, bans_, roles_, shedder_};
    Membership membership_{{context_, admission_, join_policy_, sessions_, uploads_, match_, broadcaster_,
                            roster_replicator_, chat_, statistics_, team_changes_}};
    Moderation moderation_{{context_, sessions_, match_.roster(), bans_, mutes_, roles_, membership_, chat_}};
    Voting voting_{{context_, sessions_, mutes_, broadcaster_, chat_, moderation_}};
    ModerationCommands moderation_commands_{
        {context_, sessions_, match_.roster(), moderation_, team_changes_, voting_, statistics_}};
    IdlePlayers idle_players_{{context_, sessions_, match_, roles_, moderation_}};
    PermissionsReplicator permissions_{context_, sessions_, roles_, voting_};
    RoundAnswers round_answers_{context_, match_, rounds_};
    Migration migration_;
    Restarting restarting_{{context_, sessions_, match_, chat_, migration_}};
    MessageRouter messages_{{context_, sessions_, membership_, match_, chat_, voting_, statistics_,
                             migration_, rounds_, pings_, team_changes_, roles_, round_answers_}};
    FrameSender sender_{{context_, workers_, sessions_, match_, roster_replicator_, kill_feed_}};

    StatusReader status_{context_, admission_, sessions_, match_, roles_, shedder_, workers_};
    SourceResponder source_queries_;
    DiscoveryResponder discovery_;
};

}  // namespace shrapnel::server
