// A guest's side of host migration: it keeps a path to whoever the host has named, says there whether the
// host is lost, and yields that path when it has become the way to the match. It follows no other server.
#pragma once

#include <deque>

#include "client/migration/successor_path.hpp"

namespace shrapnel::client {

class Follower {
public:
    Follower(net::Version version, const net::KeyPair& identity, net::Entropy entropy)
        : version_{std::move(version)}, identity_{identity}, entropy_{entropy} {}

    // `host` is the connection on which these two arrived.
    void on_successor(const protocol::SuccessorInfo& info, const net::Connection& host, game::ActorId own_id);
    void on_moved(Time now, const protocol::HostAddress& server, const net::Connection& host,
                  game::ActorId own_id);

    void receive(Time now, const net::Datagram& datagram, net::Outbox& outbox);
    // `silence` is how long the host has not been heard.
    void update(Time now, Duration silence, net::Outbox& outbox);
    // A successor's word is not enough: this guest must have some sign of its own that the host has stopped.
    // `host_waits` says that the host has paused for lost contact.
    std::optional<net::Connection> take_new_host(Time now, Duration silence, bool host_waits);
    void leave(Time now, net::Outbox& outbox);

    // What the server in this program must do, oldest first.
    std::optional<protocol::ServerDuty> poll_duty();

    // Whether the host has shown that it is a listen server which takes offers.
    bool host_takes_offers() const { return host_takes_offers_; }
    std::optional<game::ActorId> successor() const { return plan_ ? plan_->player : std::nullopt; }
    bool successor_is_ready() const { return plan_ && plan_->stage == Stage::ready; }
    const SuccessorPath* path() const { return path_ ? &*path_ : nullptr; }
    // Whether the host has said that it is gone.
    bool host_has_left() const { return moved_at_.has_value(); }
    // Whether it has, and the new one has had its time to answer.
    bool gives_up(Time now) const;
    // Where the match is, once it has moved to another program.
    const std::optional<protocol::HostAddress>& present_host() const { return present_host_; }

private:
    using Stage = protocol::Successor::Stage;

    struct Plan {
        std::optional<game::ActorId> player{};
        protocol::Term term = 0;
        Stage stage = Stage::named;
        protocol::HostAddress server{};
        game::ActorId own_id{};
        protocol::HostAddress host{};

        bool is_own_turn() const { return player == own_id; }
    };

    void adopt(Time now, std::optional<Plan> plan);
    void add_duty(protocol::ServerDuty duty);

    net::Version version_;
    net::KeyPair identity_;
    net::Entropy entropy_;
    bool host_takes_offers_ = false;
    std::optional<Plan> plan_;
    std::optional<SuccessorPath> path_;
    // What the host has said since. It waits while this guest's last word on the path may still count.
    std::optional<Plan> next_plan_;
    bool plan_is_outdated_ = false;
    Time last_reported_lost_ = Time::min();
    std::optional<Time> moved_at_;
    std::optional<protocol::HostAddress> present_host_;
    std::deque<protocol::ServerDuty> duties_;
};

}  // namespace shrapnel::client
