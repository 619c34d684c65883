// One person's connection after they have joined: usercmds in, snapshots out.
#pragma once

#include "engine/rate_limit.hpp"
#include "net/connection.hpp"
#include "server/input_queue.hpp"
#include "server/match.hpp"
#include "server/replicator.hpp"
#include "server/send_budget.hpp"

namespace shrapnel::server {

class Session {
public:
    Session(net::Connection connection, game::ActorId id) : connection_{std::move(connection)}, id_{id} {}

    game::ActorId id() const { return id_; }
    net::Connection& connection() { return connection_; }
    const net::Connection& connection() const { return connection_; }
    // Whether the client has shown that it has loaded this match.
    bool in_match() const { return play_.has_value(); }
    Duration input_margin() const { return play_ ? play_->inputs.mean_wait() : Duration{}; }
    void set_rate(std::int32_t bytes_per_second) { rate_ = bytes_per_second; }
    void leave_match() { play_.reset(); }

    // False if it was refused.
    bool receive(Time now, const net::Datagram& datagram, const Match& match, const FrameClock& clock,
                 net::Outbox& outbox);
    // Messages come at a limited rate. Those over it are not lost: they wait their turn.
    std::optional<Bytes> next_message(Time now);
    // The ping, now and then, if it has changed enough to be worth telling everyone.
    std::optional<std::int32_t> take_ping(Time now);
    std::int32_t ping() const;

    game::Usercmd next_usercmd(Time now, const Match& match, const Settings& settings);
    void send_frame(Time now, const Match& match, const FrameClock& clock, const Settings& settings,
                    protocol::Snapshot& scratch, net::Outbox& outbox);

private:
    struct Play {
        InputQueue inputs;
        Replicator replicator;
    };

    Duration estimated_view_age(const InputQueue& inputs) const;

    net::Connection connection_;
    game::ActorId id_;
    std::optional<Play> play_;
    SendBudget budget_;
    std::int32_t rate_ = protocol::max_rate;
    RateLimit messages_{6, 1s};
    std::optional<Bytes> waiting_;
    RateLimit ping_reports_{1, 2s};
    std::int32_t reported_ping_ = 0;
};

}  // namespace shrapnel::server
