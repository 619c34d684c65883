#include "client/migration/follower.hpp"

namespace shrapnel::client {
namespace {

// Adds where the server may be as seen from outside its host's LAN. A browser reaches them all by WebSocket.
protocol::HostAddress as_reached_by(protocol::HostAddress server, const net::Connection& host) {
    if (server.addresses.empty()) return server;
    const net::Address guess = protocol::with_outside_guess(server.addresses.front(), host.peer()).back();
    if (guess != server.addresses.front()) server.addresses.push_back(guess);
    for (net::Address& address : server.addresses)
        address.via = host.peer().via == net::Via::websocket ? net::Via::websocket : net::Via::udp;
    return server;
}

}  // namespace

void Follower::on_successor(const protocol::SuccessorInfo& info, const net::Connection& host,
                            game::ActorId own_id) {
    host_takes_offers_ = true;
    next_plan_.reset();
    plan_is_outdated_ = !info.successor || !plan_ || plan_->term != info.successor->term;
    if (!info.successor) return;
    if (plan_ && !plan_is_outdated_) {
        plan_->stage = info.successor->stage;
        return;
    }
    Plan plan{.player = info.successor->player,
              .term = info.successor->term,
              .stage = info.successor->stage,
              .server = as_reached_by(info.successor->server, host),
              .own_id = own_id,
              .host = {.key = host.peer_key(), .addresses = {host.peer()}}};
    if (plan.is_own_turn()) plan.server.addresses = {net::Address::in_memory()};
    next_plan_ = std::move(plan);
}

void Follower::on_moved(Time now, const protocol::HostAddress& server, const net::Connection& host,
                        game::ActorId own_id) {
    moved_at_ = now;
    if (plan_is_outdated_ && next_plan_ && next_plan_->server.key == server.key) return;
    plan_is_outdated_ = !plan_ || plan_->server.key != server.key;
    next_plan_ = Plan{.server = as_reached_by(server, host), .own_id = own_id};
}

void Follower::receive(Time now, const net::Datagram& datagram, net::Outbox& outbox) {
    if (path_) path_->receive(now, datagram, outbox);
}

void Follower::update(Time now, Duration silence, net::Outbox& outbox) {
    if (plan_is_outdated_ && (moved_at_ || now >= last_reported_lost_ + protocol::report_binds_for)) {
        leave(now, outbox);
        adopt(now, std::exchange(next_plan_, std::nullopt));
    }
    if (!path_ || !plan_) return;
    const bool is_in_force = !plan_is_outdated_ && plan_->stage < Stage::revoked;
    const bool host_lost = moved_at_ || (is_in_force && silence >= protocol::host_lost_after);
    if (host_lost) last_reported_lost_ = now;
    path_->update(now, host_lost, outbox);
}

void Follower::adopt(Time now, std::optional<Plan> plan) {
    plan_is_outdated_ = false;
    plan_ = std::move(plan);
    if (!plan_) return;
    const Plan& adopted = *plan_;
    if (adopted.is_own_turn()) add_duty(protocol::StandBy{.term = adopted.term, .host = adopted.host});
    path_.emplace(now, SuccessorPath::Setup{.version = version_,
                                            .identity = identity_,
                                            .entropy = entropy_.fork(),
                                            .server = adopted.server,
                                            .term = adopted.term,
                                            .own_id = adopted.own_id});
}

void Follower::leave(Time now, net::Outbox& outbox) {
    if (path_) path_->close(now, outbox);
    if (plan_ && plan_->is_own_turn()) add_duty(protocol::StandDown{});
    path_.reset();
    plan_.reset();
}

std::optional<net::Connection> Follower::take_new_host(Time now, Duration silence, bool host_waits) {
    constexpr Duration suspicious_silence = 1s;
    if (!path_ || !plan_) return std::nullopt;
    const bool has_sign = moved_at_ || host_waits || silence >= suspicious_silence || plan_->is_own_turn() ||
                          plan_->stage == Stage::lapsed ||
                          now < last_reported_lost_ + protocol::report_binds_for;
    auto connection = has_sign ? path_->take_if_hosting() : std::nullopt;
    if (!connection) return std::nullopt;
    present_host_.reset();
    if (!plan_->is_own_turn()) {
        protocol::HostAddress host = path_->server();
        std::erase(host.addresses, connection->peer());
        host.addresses.insert(host.addresses.begin(), connection->peer());
        host.addresses.resize(std::min(host.addresses.size(), protocol::HostAddress::max_addresses));
        present_host_ = host;
        add_duty(protocol::ReferTo{std::move(host)});
    }
    path_.reset();
    plan_.reset();
    moved_at_.reset();
    plan_is_outdated_ = false;
    host_takes_offers_ = false;
    last_reported_lost_ = Time::min();
    return connection;
}

// A path that has not opened in all the time before the host left will not open now.
bool Follower::gives_up(Time now) const {
    constexpr Duration timeout = 10s;
    constexpr Duration last_chance = 2s;
    if (!moved_at_ || now - *moved_at_ < last_chance) return false;
    const Time tried_since =
        path_ && !path_->has_been_open() ? std::min(path_->began(), *moved_at_) : *moved_at_;
    return now - tried_since > timeout;
}

// A program with no server never polls, so old duties are dropped.
void Follower::add_duty(protocol::ServerDuty duty) {
    constexpr std::size_t max_duties = 16;
    if (duties_.size() == max_duties) duties_.pop_front();
    duties_.push_back(std::move(duty));
}

std::optional<protocol::ServerDuty> Follower::poll_duty() {
    if (duties_.empty()) return std::nullopt;
    std::optional<protocol::ServerDuty> duty = std::move(duties_.front());
    duties_.pop_front();
    return duty;
}

}  // namespace shrapnel::client
