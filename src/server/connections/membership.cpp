#include "server/connections/membership.hpp"

#include "server/connections/disconnect.hpp"
#include "server/match/colors.hpp"
#include "server/social/event_log.hpp"

namespace shrapnel::server {

bool Membership::decide(const JoinRequest& request) {
    const auto [decided, dead_session] = find_dead_duplicate(request);
    if (!decided) return false;
    if (const auto reason = parts_.policy.reason_to_refuse(request, dead_session)) {
        parts_.admission.refuse(request.connection, *reason);
    } else if (!parts_.sessions.find(request.connection.id())) {
        if (dead_session)
            disconnect(*dead_session, close_reason(protocol::DisconnectCode::replaced),
                       "lost the connection");
        add(request);
    }
    return true;
}

// A session that has the same key as the new client is one of two things. It may be a second window, which is
// left alone. Or it is that player's own from before a crash, whose slot the new client takes over. Only
// waiting tells which. The search is undecided until each such session has either sent something since the
// request arrived, or been silent for long enough.
Membership::DuplicateSearch Membership::find_dead_duplicate(const JoinRequest& request) const {
    constexpr Duration dead_after = 1500ms;
    const net::Key& key = request.connection.peer_key();
    DuplicateSearch search;
    if (!parts_.sessions.keys().contains(key)) return search;
    for (Session* session : parts_.sessions.all()) {
        if (session->key() != key) continue;
        const Time last_heard = session->connection().last_heard();
        if (parts_.context.waited_since(last_heard) >= dead_after) return {.dead_session = session};
        search.decided = search.decided && last_heard > request.arrived;
    }
    return search;
}

void Membership::add(const JoinRequest& request) {
    using protocol::PlayerRole;
    Context& context = parts_.context;
    Match& match = parts_.match;
    // The policy allows fewer people than the roster holds, so a full roster has a bot in it.
    if (match.roster().full()) {
        const auto role_of = [](const auto& entry) { return entry.second.role; };
        remove_player(std::ranges::find(match.roster().players(), PlayerRole::bot, role_of)->first);
    }
    protocol::PlayerInfo& player = match.roster().add(context.now, request.profile.name,
                                                      free_color(match.roster(), request.profile.color),
                                                      request.is_host ? PlayerRole::host : PlayerRole::guest);
    const bool returning = match.saved_players().restore(request.connection.peer_key(), player);

    Session& session = welcome(std::move(request.connection), player, request.profile.rate, request.proof);
    session.wanted_color = request.profile.color;
    log_join(context.log, session);
    parts_.statistics.record_visit(session);
    parts_.chat.send_roster_notice(player.name + (returning ? " is back" : " joined"));
    session.send_notice(*context.settings.motd);
    parts_.team_changes.on_join(session);
}

Session& Membership::welcome(net::Connection connection, protocol::PlayerInfo& player, std::int32_t rate,
                             const std::optional<net::Key>& proof) {
    Context& context = parts_.context;
    Session& session =
        parts_.sessions.add(context.now, std::move(connection), player, parts_.match.score_of(player.id));
    session.link().set_rate(rate);
    session.send({protocol::Welcome{.id = player.id, .proof = proof}});
    parts_.broadcaster.send_current_state(session);
    parts_.chat.add_reader(session);
    context.counters.peak_players = std::max(context.counters.peak_players, parts_.sessions.size());
    return session;
}

void Membership::resume(net::Connection connection, game::ActorId id, std::int32_t rate) {
    protocol::PlayerInfo& player = parts_.match.roster().at(id);
    welcome(std::move(connection), player, rate, std::nullopt);
}

void Membership::remove_absent(const net::Key& key, game::ActorId id) {
    parts_.policy.note_left(key);
    parts_.match.save_player(parts_.context.now, key, id);
    remove_player(id);
}

bool Membership::remove_if_gone(Session& session) {
    // A client that sends but never acknowledges would otherwise make the server's memory grow.
    constexpr std::size_t max_backlog_bytes = 512 << 10;
    const net::Connection& connection = session.connection();
    if (connection.closed_by_peer()) {
        remove(session, "left");
        return true;
    }
    if (connection.protocol() < parts_.match.oldest_protocol()) {
        disconnect(session, close_as_too_old(parts_.match.state().mode),
                   "needs a newer version for this match");
        return true;
    }
    if (parts_.context.waited_since(connection.last_heard()) > net::Connection::timeout ||
        connection.backlog() > max_backlog_bytes) {
        disconnect(session, close_reason(protocol::DisconnectCode::timed_out), "timed out");
        return true;
    }
    return false;
}

void Membership::disconnect(Session& session, const net::Close& reason, std::string_view how) {
    session.connection().close(parts_.context.now, reason, parts_.context.outbox);
    parts_.chat.drop_waiting_lines(session);
    remove(session, how);
}

void Membership::remove(Session& session, std::string_view how) {
    const game::ActorId id = session.id();
    const std::string notice = fmt::format("{} {}", session.player().name, how);
    log_leave(parts_.context.log, session, how);
    parts_.policy.note_left(session.key());
    parts_.team_changes.on_leave(session);
    parts_.statistics.record(session);
    parts_.match.save_player(parts_.context.now, session.key(), id);
    parts_.uploads.forget(session.connection());
    parts_.sessions.remove(session);
    remove_player(id);
    parts_.chat.send_roster_notice(notice);
}

void Membership::remove_player(game::ActorId id) {
    parts_.match.remove_player(parts_.context.now, id);
    parts_.roster_replicator.remove(id);
}

void Membership::remove_everyone(const std::function<net::Close(const Session&)>& reason_for,
                                 const net::Close& to_pending) {
    Context& context = parts_.context;
    parts_.admission.close_all(to_pending);
    parts_.statistics.record_all();
    for (Session* session : parts_.sessions.all()) {
        log_leave(context.log, *session, "was sent off with everybody");
        // Messages that are still waiting get one last datagram.
        session->connection().send(context.now, {}, net::max_datagram_bytes, context.outbox);
        session->connection().close(context.now, reason_for(*session), context.outbox);
        parts_.uploads.forget(session->connection());
    }
    parts_.sessions.clear();
    const Roster::Players& players = parts_.match.roster().players();
    while (!players.empty()) remove_player(players.begin()->first);
}

}  // namespace shrapnel::server
