#include "server/migration/migration.hpp"

#include "engine/overloaded.hpp"
#include "server/connections/disconnect.hpp"

namespace shrapnel::server {

Migration::Migration(const MatchTransfer::Parts& parts, ShownScores& scores, Setup setup)
    : parts_{parts}, scores_{scores}, setup_{std::move(setup)} {
    if (setup_.hosts) begin_hosting();
}

void Migration::begin_hosting() {
    hosting_ = true;
    has_hosted_ = true;
    present_host_.reset();
    if (!setup_.has_own_player) return;
    succession_.emplace(
        Succession::Parts{parts_.context, parts_.sessions, parts_.match, scores_},
        [this](bool hands_over) { return transfer_.capture(hands_over); }, setup_.entropy.fork());
}

bool Migration::receive(const net::Datagram& datagram) {
    const ByteView bytes = datagram.packet.view();
    if (standby_ && standby_->receive(datagram)) return true;
    if (const auto header = net::SealedHeader::of(bytes))
        return succession_ && succession_->receive(header->id, datagram);
    return net::unpack<net::Punch>(bytes).has_value();
}

bool Migration::update_standby() {
    auto inheritance = standby_ ? standby_->update() : std::nullopt;
    if (!inheritance) return false;
    standby_.reset();
    took_over_in_ = inheritance->term;
    transfer_.restore(std::move(*inheritance), puncher_);
    begin_hosting();
    return true;
}

void Migration::admit_pending() {
    parts_.admission.update(
        [this](const JoinRequest& request) {
            return hosting_ ? parts_.membership.decide(request) : refer(request);
        },
        [this](net::Connection& connection, const protocol::ClientMessage& opening) {
            return divert(connection, opening);
        });
}

bool Migration::divert(net::Connection& connection, const protocol::ClientMessage& opening) {
    if (const auto* link = std::get_if<protocol::OpenStandbyLink>(&opening.content)) {
        if (!succession_ || !succession_->accept_link(connection, *link))
            parts_.admission.refuse(connection, close_reason(protocol::DisconnectCode::misbehaved));
        return true;
    }
    if (hosting_) {
        connection.send_message(net::encode(protocol::ServerMessage{protocol::NewHost{}}));
        return false;
    }
    const auto& path = std::get<protocol::OpenPath>(opening.content);
    if (standby_ && standby_->term() == path.term) {
        standby_->add_path(std::move(connection), path.player);
    } else if (present_host_ && missed_a_host(connection.peer_key(), path.term)) {
        send_on(connection, *present_host_);
    } else {
        // The guest may have heard of a term before this server has, and dials again.
        connection.close(parts_.context.now, close_reason(protocol::DisconnectCode::left),
                         parts_.context.outbox);
    }
    return true;
}

// The player was out of reach from before this server took over until after it was replaced.
bool Migration::missed_a_host(const net::Key& player, protocol::Term term) const {
    return term == took_over_in_ && parts_.admission.is_waived(player);
}

// The newcomer has given the password that this server had when it hosted, so it may learn the address.
bool Migration::refer(const JoinRequest& request) {
    Context& context = parts_.context;
    net::Connection& connection = request.connection;
    if (!has_hosted_ || !present_host_) {
        connection.close(context.now,
                         close_reason(protocol::DisconnectCode::shut_down, "Nobody is hosting a game there."),
                         context.outbox);
    } else {
        send_on(connection, *present_host_);
    }
    return true;
}

void Migration::send_on(net::Connection& connection, const protocol::HostAddress& host) {
    Context& context = parts_.context;
    if (const Ban* ban = parts_.bans.find(connection.peer_key(), connection.peer(), context.calendar())) {
        parts_.admission.refuse(connection, ban->close_reason(context.calendar()));
        return;
    }
    context.log.info("sent {} on to the new host", connection.peer().text());
    connection.close(context.now, close_as_moved(connection, host), context.outbox);
    if (connection.peer().via == net::Via::udp) context.events.emplace_back(Referred{{connection.peer()}});
}

void Migration::end_frame() {
    constexpr Duration repeat_for = 600ms;
    if (!setup_.has_own_player) return;
    if (succession_) succession_->update();
    for (Session* session : parts_.sessions.all()) {
        puncher_.stop(session->connection().peer());
        // A lost message would hold up a guest's return for a round trip, so for now each frame repeats them.
        if (parts_.match.awaits_followers() && parts_.context.now - session->joined_at() < repeat_for)
            session->connection().repeat_backlog(parts_.context.now, parts_.context.outbox);
    }
    puncher_.update();
}

// The own client may ask for something just as this server takes over. That is then out of date.
void Migration::carry_out(const protocol::ServerDuty& duty) {
    const Overloaded handle{[&](const protocol::StandBy& stand_by) {
                                if (hosting_) return;
                                stand_down();
                                net::Dialer dialer{parts_.context.now,
                                                   setup_.version,
                                                   setup_.identity,
                                                   setup_.entropy.fork(),
                                                   stand_by.host.addresses,
                                                   [key = stand_by.host.key](const net::Key& shown) { return shown == key; }};
                                standby_.emplace(Standby::Parts{parts_.context, puncher_, setup_.find_level},
                                                 stand_by.term, std::move(dialer));
                            },
                            [&](const protocol::StandDown&) { stand_down(); },
                            [&](const protocol::ReferTo& refer_to) {
                                stand_down();
                                if (hosting_)
                                    stop_hosting(refer_to.host,
                                                 close_reason(protocol::DisconnectCode::shut_down,
                                                              "The game has a new host. Try again."));
                                present_host_ = refer_to.host;
                            }};
    std::visit(handle, duty);
}

void Migration::stand_down() {
    if (standby_) standby_->resign();
    standby_.reset();
}

void Migration::introduce(const Session& sender, const protocol::Introduce& introduce) {
    constexpr Duration join_time = 10s;
    if (!transfer_.was_host(sender.key())) return;
    for (const net::Address& address :
         protocol::with_outside_guess(introduce.address, sender.connection().peer()))
        puncher_.aim_at(address, join_time);
}

Result<> Migration::take_over() {
    if (!standby_) return fail("you are not the successor of any host");
    return standby_->agree_to_take_over();
}

Result<> Migration::play_on() {
    if (!succession_) return fail("only the host of a listen server can do that");
    return succession_->play_on();
}

void Migration::leave() {
    if (succession_) succession_->leave();
}

void Migration::shut_down(const net::Close& reason) {
    stand_down();
    stop_hosting(std::nullopt, reason);
}

void Migration::stop_hosting(const std::optional<protocol::HostAddress>& new_host, const net::Close& reason) {
    const auto successor = succession_ ? succession_->finish() : std::nullopt;
    const auto& moved_to = new_host ? new_host : successor;
    parts_.membership.remove_everyone(
        [&](const Session& session) {
            return moved_to ? close_as_moved(session.connection(), *moved_to) : reason;
        },
        reason);
    succession_.reset();
    hosting_ = false;
}

}  // namespace shrapnel::server
