// One person's connection after they have joined: input in, snapshots or relays out.
#pragma once

#include "engine/measure/rate_limit.hpp"
#include "net/connection/connection.hpp"
#include "server/bulletin.hpp"
#include "server/match.hpp"
#include "server/replication/replicator.hpp"
#include "server/replication/send_budget.hpp"
#include "server/sessions/ball_feed.hpp"

namespace shrapnel::server {

class Session {
public:
    static constexpr std::chrono::seconds side_change_wait = 10s;

    // `player` is their entry in the roster.
    Session(Time now, net::Connection connection, protocol::PlayerInfo& player, game::Score score)
        : connection_{std::move(connection)},
          joined_from_{connection_.peer().subscriber()},
          id_{player.id},
          player_{player},
          joined_at_{now},
          recorded_at_{now},
          recorded_{score} {}

    game::ActorId id() const { return id_; }
    protocol::PlayerInfo& player() const { return player_; }
    Time joined_at() const { return joined_at_; }
    Bulletin::Listener& listener() { return listener_; }
    net::Connection& connection() { return connection_; }
    const net::Connection& connection() const { return connection_; }
    // Limits count this address: moving to another must not make room at the first.
    const net::Address& joined_from() const { return joined_from_; }
    // Whether its line is so far behind that chat and the kill feed should pass it by.
    bool swamped() const { return std::cmp_greater(connection_.backlog(), 2 * rate_); }
    // Whether the client has shown that it has loaded this match.
    bool in_match() const { return play_.has_value(); }
    Duration input_margin() const { return play_ ? play_->inputs.mean_wait() : Duration{}; }
    void set_rate(std::int32_t bytes_per_second) { rate_ = bytes_per_second; }
    // What has been gained, and the seconds spent, since the last call.
    std::pair<game::Score, std::int64_t> take_unrecorded(Time now, game::Score score);
    // As a chat line from the server to it alone.
    void tell(std::string_view text);
    void leave_match() {
        recorded_ = {};
        play_.reset();
        side_changed_ = Time::min();
    }
    // Coming back in is a fresh life, so it must not be quicker than dying.
    bool may_change_side(Time now) const { return now >= side_changed_ + side_change_wait; }
    void note_side_change(Time now) { side_changed_ = now; }

    // False if it was refused. Past its budget a client's datagrams are dropped unread: each repeats the
    // input of those before it.
    bool receive(Time now, const net::Datagram& datagram, const Match& match, const FrameClock& clock,
                 net::Outbox& outbox);
    // Messages come at a limited rate. Those over it are not lost: they wait their turn.
    std::optional<Bytes> next_message(Time now);
    // It follows the ping now and then, when that has changed enough to be worth telling everyone.
    std::int32_t steady_ping(Time now);
    std::int32_t ping() const;

    game::Usercmd next_usercmd(Time now, const Match& match, const Settings& settings);
    void observe(const Match& match, std::int32_t most_players, Replicator::Scratch& scratch);
    // Those in its area of interest, as of `observe`.
    std::span<const Replicator::Known> known() const {
        return play_ ? std::span{play_->replicator.known()} : std::span<const Replicator::Known>{};
    }
    // On a crowded server: if it is in view, and the feed has room.
    bool may_hear_of_kill_at(Time now, Point place) {
        return kill_feed_.would_allow(now) && protocol::in_interest(head_.viewer(), place) &&
               kill_feed_.allow(now);
    }
    // First the one, and when that has arrived the other.
    void prefetch_own() const;
    void prefetch_lists() const {
        if (play_) play_->replicator.prefetch();
    }
    void tell_census(const protocol::PlayerCounts& player_counts);
    // True if that was a snapshot.
    bool send_frame(Time now, const Match& match, const FrameClock& clock, const Settings& settings,
                    Replicator::Scratch& scratch, FrameTimer& timer, net::Outbox& outbox);

    // In ball: each frame, and between frames if it has a seat and a line that can take it.
    void send_relay(Time now, const Match& match, const FrameClock& clock, const Settings& settings,
                    net::Outbox& outbox);

private:
    struct Play {
        Replicator replicator;
        InputQueue inputs{};
        BallFeed ball{};
    };

    Play& enter_match() { return play_ ? *play_ : play_.emplace(Play{Replicator{id_}}); }
    void send_backlog(Time now, std::size_t limit, net::Outbox& outbox);

    Duration estimated_view_age(const InputQueue& inputs) const;

    net::Connection connection_;
    net::Address joined_from_;
    game::ActorId id_;
    protocol::PlayerInfo& player_;
    Time joined_at_;
    Time recorded_at_;
    game::Score recorded_;
    Bulletin::Listener listener_;
    protocol::PlayerCounts census_;
    RateLimit kill_feed_{2, 1s};
    RateLimit datagrams_{64, 7ms};
    protocol::SnapshotHead head_;
    SendBudget budget_;
    std::int32_t rate_ = protocol::max_rate;
    RateLimit messages_{6, 1s};
    std::optional<Bytes> waiting_;
    Time side_changed_ = Time::min();
    RateLimit ping_reports_{1, 2s};
    std::int32_t reported_ping_ = 0;
    std::optional<Play> play_;  // Last: all up to its ring of usercmds is used in every frame.
};

}  // namespace shrapnel::server
